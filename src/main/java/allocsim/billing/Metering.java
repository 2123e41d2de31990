package allocsim.billing;

/**
 * Which part of a lifetime a platform counts.
 *
 * @param fromRequest an executor counts from its request, not from its registration
 * @param minimumMs the least that the driver or any one executor counts
 * @param minimumRunMs a shorter run keeps its last machines until this time
 * @param leadMs added to the driver and to the executors requested at the start
 * @param releaseLagMs a machine outlives its executor by this, though not the application
 * @param reservedHosts hosts numbered below this count for the whole run, used or not
 */
public record Metering(
    boolean fromRequest,
    long minimumMs,
    long minimumRunMs,
    long leadMs,
    long releaseLagMs,
    int reservedHosts) {
  /** Lifetimes as they were. */
  public static Metering exact(boolean fromRequest) {
    return new Metering(fromRequest, 0, 0, 0, 0, 0);
  }
}
