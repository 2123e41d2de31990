package allocsim.billing;

/** What a platform sets aside, and meters, for the driver or for one executor. */
public record Machine(double cores, long memoryMib, long diskGib, int gpus) {
  public double memoryGib() {
    return memoryMib / 1024.0;
  }
}
