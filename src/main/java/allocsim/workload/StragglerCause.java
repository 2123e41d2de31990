package allocsim.workload;

/** Why a slow task is slow, which decides whether a speculative copy can beat it. */
public enum StragglerCause {
  /** Its partition is large, so a copy takes as long. */
  DATA,
  /** Its executor is slow, so a copy takes the stage's median time. */
  EXECUTOR
}
