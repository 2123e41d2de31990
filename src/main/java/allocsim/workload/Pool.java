package allocsim.workload;

/** A FAIR scheduler pool, as an allocation file declares it. */
public record Pool(String name, int weight, int minShare, boolean fairInside) {}
