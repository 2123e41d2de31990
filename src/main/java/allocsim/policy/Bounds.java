package allocsim.policy;

/** How many executors of each profile a scaler starts with and keeps. */
public record Bounds(int min, int initial, int max) {}
