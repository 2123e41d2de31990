package allocsim.study;

import java.util.function.DoubleConsumer;

/** Counts the simulations of one command, and tells a listener the share that is done. */
final class Progress {
  private final DoubleConsumer listener;
  private double planned;
  private long done;

  Progress(DoubleConsumer listener) {
    this.listener = listener;
  }

  synchronized void plan(double simulations) {
    planned = Math.max(planned, done + simulations);
  }

  synchronized void advance() {
    done++;
    listener.accept(done / Math.max(planned, (double) done));
  }

  synchronized long done() {
    return done;
  }
}
