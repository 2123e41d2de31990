package allocsim.engine;

import java.util.Comparator;

/** Takes executors away, at scripted times or at a rate, with notice or without. */
final class ExecutorLosses {
  private static final double HOUR_MS = 3_600_000;

  private final Simulation sim;
  private final SimulationConfig.Failures config;
  private final long key;

  /** Only decommissioning makes any use of a notice. */
  private final long noticeMs;

  ExecutorLosses(Simulation sim) {
    this.sim = sim;
    config = sim.config.failures();
    key = sim.draws.key(Draws.Purpose.LOSS);
    noticeMs = sim.config.decommissioning() == null ? 0 : config.lossNoticeMs();
  }

  void start() {
    for (SimulationConfig.ScriptedLoss loss : config.scriptedLosses()) {
      sim.events.at(
          loss.timeMs() - noticeMs,
          () ->
              sim.pool.registered.copy().stream()
                  .filter(
                      executor ->
                          loss.executorId() == 0
                              ? executor.isLive()
                              : executor.id == loss.executorId())
                  .min(Comparator.comparingInt(executor -> executor.id))
                  .ifPresent(executor -> doom(executor, loss.timeMs())));
    }
  }

  void onRegistered(Executor executor) {
    if (config.lossesPerExecutorHour() > 0) {
      long lifeMs =
          Math.round(
              -Math.log(Draws.unit(key, executor.id)) * HOUR_MS / config.lossesPerExecutorHour());
      long lossMs = Millis.plus(sim.nowMs(), lifeMs);
      sim.events.at(lossMs - noticeMs, () -> doom(executor, lossMs));
    }
  }

  private void doom(Executor executor, long lossMs) {
    if (executor.phase == Executor.Phase.REMOVED) {
      return;
    }
    sim.tally.reached(Mechanism.EXECUTOR_LOSS);
    sim.tally.executorsLost++;
    if (noticeMs > 0 && executor.isLive()) {
      Decommissioner.start(sim, executor);
    }
    sim.events.at(lossMs, () -> sim.pool.remove(executor, config.lossTakesNode()));
  }
}
