package allocsim.engine;

import java.util.function.Consumer;

/**
 * Work that executors slow each other down in, as when they start up on one host or fetch jars from
 * one driver. With k at it together, each takes its time alone plus k - 1 times the contention.
 */
final class SharedWork {
  /** Absorbs the rounding of progress, so that a whole time is not rounded up past itself. */
  private static final double SLACK_MS = 1e-3;

  /** One executor's part. */
  static final class Entry extends IndexedHeap.Node {
    private final Executor executor;
    private final double doneAt;

    private Entry(Executor executor, double doneAt) {
      this.executor = executor;
      this.doneAt = doneAt;
      // The bits of numbers that are not negative sort as the numbers do.
      key = Double.doubleToLongBits(doneAt);
      tieBreak = executor.id;
    }
  }

  private final EventQueue events;
  private final EventQueue.Timer timer;
  private final Consumer<Executor> onDone;
  private final double slowdownEach;
  private final IndexedHeap<Entry> entries = new IndexedHeap<>();

  /** A clock of work done, which runs slower the more executors share it. */
  private double progressMs;

  private long progressAtMs;

  SharedWork(EventQueue events, long usualMs, long contentionMs, Consumer<Executor> onDone) {
    this.events = events;
    this.onDone = onDone;
    slowdownEach = (double) contentionMs / Math.max(1, usualMs);
    timer = events.timer(this::finishDue);
  }

  int size() {
    return entries.size();
  }

  Entry start(Executor executor, double aloneMs) {
    advance();
    Entry entry = new Entry(executor, progressMs + aloneMs);
    entries.put(entry);
    plan();
    return entry;
  }

  void cancel(Entry entry) {
    advance();
    entries.remove(entry);
    plan();
  }

  private double slowdown() {
    return 1 + slowdownEach * Math.max(0, entries.size() - 1);
  }

  private void advance() {
    progressMs = entries.isEmpty() ? 0 : progressMs + (events.nowMs() - progressAtMs) / slowdown();
    progressAtMs = events.nowMs();
  }

  private void plan() {
    double leftMs =
        entries.isEmpty()
            ? Double.POSITIVE_INFINITY
            : (entries.first().doneAt - progressMs) * slowdown() - SLACK_MS;
    timer.setTo(Millis.plus(events.nowMs(), (long) Math.ceil(Math.max(0, leftMs))));
  }

  private void finishDue() {
    advance();
    do {
      onDone.accept(entries.removeFirst().executor);
    } while (!entries.isEmpty() && entries.first().doneAt <= progressMs + SLACK_MS);
    plan();
  }
}
