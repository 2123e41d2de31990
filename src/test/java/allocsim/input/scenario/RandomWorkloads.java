package allocsim.input.scenario;

import allocsim.workload.Arrival;
import allocsim.workload.CachedRdd;
import allocsim.workload.Job;
import allocsim.workload.Pool;
import allocsim.workload.ResourceProfile;
import allocsim.workload.ShuffleOutput;
import allocsim.workload.Stage;
import allocsim.workload.StragglerCause;
import allocsim.workload.TaskTimes;
import allocsim.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Workloads that use every feature, named as the scenario writer names things. */
final class RandomWorkloads {
  private final SplittableRandom random;

  private RandomWorkloads(long seed) {
    random = new SplittableRandom(seed);
  }

  static Workload of(long seed) {
    return new RandomWorkloads(seed).workload();
  }

  private Workload workload() {
    List<Stage> stages = new ArrayList<>();
    List<Integer> mapStages = new ArrayList<>();
    List<CachedRdd> caches = new ArrayList<>();
    for (int number = 0, count = random.nextInt(12); number < count; number++) {
      stages.add(stage(number, mapStages, caches.size()));
      if (stages.get(number).output() != null) {
        mapStages.add(number);
      }
      while (random.nextInt(4) == 0) {
        int level = random.nextInt(3);
        caches.add(
            new CachedRdd("cache-" + caches.size(), number, amount(), level != 0, level != 1));
      }
    }
    List<Job> jobs = new ArrayList<>();
    for (int number = 0, count = 1 + random.nextInt(6); number < count; number++) {
      Arrival arrival =
          random.nextInt(3) == 0 && number > 0
              ? Arrival.after(List.of(number - 1), amount())
              : new Arrival(someBelow(number), someBelow(number), amount(), amount(), amount() - 1);
      List<Job.Unpersist> unpersists =
          someBelow(caches.size()).stream()
              .map(cache -> new Job.Unpersist(cache, amount()))
              .toList();
      jobs.add(
          new Job(
              "job-" + number,
              arrival,
              someBelow(stages.size()),
              random.nextBoolean() ? "pool-1" : Job.DEFAULT_POOL,
              unpersists));
    }
    return new Workload(
        jobs,
        stages,
        caches,
        List.of(
            random.nextBoolean() ? ResourceProfile.DEFAULT : profile("default"),
            profile("profile-1")),
        List.of(new Pool("pool-1", 1 + random.nextInt(3), random.nextInt(3), random.nextBoolean())),
        amount());
  }

  private Stage stage(int number, List<Integer> mapStages, int caches) {
    int tasks = random.nextInt(40);
    TaskTimes times = times(tasks);
    for (int skews = random.nextInt(-3, 3); skews > 0; skews--) {
      times = new TaskTimes.Stretched(times, random.nextInt(tasks + 1), random.nextDouble(0.5, 9));
    }
    ShuffleOutput output =
        random.nextBoolean()
            ? ShuffleOutput.even(amount() << 10, tasks)
            : ShuffleOutput.listed(random.longs(tasks, 0, 1L << 32).toArray());
    return Stage.builder("stage-" + number, tasks, times)
        .parents(someBelow(mapStages.size()).stream().map(mapStages::get).toList())
        .output(random.nextBoolean() ? output : null)
        .profile(random.nextInt(2))
        .readsCache(someBelow(caches))
        .readsInput(random.nextBoolean())
        .reducerLocality(random.nextBoolean())
        .preferredExecutors(random.nextInt(3))
        .inputLocality(random.nextInt(3) / 7.0)
        .taskMemoryBytes(amount())
        .driverMs(amount())
        .stragglerCause(
            random.nextBoolean() ? List.of(StragglerCause.values()).get(random.nextInt(2)) : null)
        .build();
  }

  private TaskTimes times(int tasks) {
    double ms = random.nextInt(100_000_000) / 1000.0;
    double other = random.nextInt(1, 3000) / 1000.0;
    return switch (random.nextInt(8)) {
      case 0 -> new TaskTimes.Fixed(ms);
      case 1 -> new TaskTimes.LogNormal(ms, other);
      case 2 -> new TaskTimes.Normal(ms, other);
      case 3 -> new TaskTimes.Uniform(Math.min(ms, other), Math.max(ms, other));
      case 4 -> new TaskTimes.Exponential(ms);
      case 5 -> new TaskTimes.Pareto(ms, 1 + other);
      default -> new TaskTimes.Listed(random.ints(tasks, 0, 5000).toArray());
    };
  }

  private ResourceProfile profile(String name) {
    return new ResourceProfile(
        name,
        random.nextInt(9),
        random.nextInt(3),
        amount(),
        amount(),
        random.nextInt(2),
        random.nextInt(3) / 2.0);
  }

  private long amount() {
    return random.nextBoolean() ? 0 : random.nextLong(1_000_000);
  }

  private List<Integer> someBelow(int bound) {
    return bound == 0
        ? List.of()
        : random.ints(random.nextInt(3), 0, bound).distinct().boxed().toList();
  }
}
