package allocsim.study;

import allocsim.input.Input;
import allocsim.result.Objective;
import allocsim.result.Result;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches for the settings to use. */
public final class Tuner {
  /** Of a search with no values given. A given sweep has one run, as it has in compare. */
  static final int DEFAULT_RUNS = 10;

  private static final double DEFAULT_SLOWDOWN_PERCENT = 5;
  private static final int MOST_TRIED_IN_FULL = 1024;

  // The search simulates about this many tasks, within bounds on the number of simulations.
  private static final double TASK_BUDGET = 3.5e7;
  private static final int TASKS_OF_A_START = 2000;
  private static final int LEAST_BUDGET = 250;
  private static final int AMPLE_BUDGET = 1000;
private static final int MOST_BUDGET = 3000;

  private Tuner() {}

  /**
   * Finds one set of settings for all the inputs: the least cost or duration in sum that meets the
   * goals on each of them.
   *
   * @return a result for each input; they recommend the same changes, or all none
   */
  public static List<Result> tune(List<Input> inputs, Request request) {
    boolean given = !request.vary().isEmpty();
    int runs = request.runs() > 0 ? request.runs() : given ? 1 : DEFAULT_RUNS;
    Progress progress = new Progress(request.progress());
    List<Subject> subjects =
        inputs.stream().map(input -> new Subject(input, request, progress)).toList();
    int budget = budget(subjects);
    double size = Variants.size(request.vary());
    boolean exhaustive = given && size <= Math.max(MOST_TRIED_IN_FULL, (double) budget / runs);
    if (given) {
      budget = Math.max(budget, MOST_TRIED_IN_FULL);
    }
    double planned =
        exhaustive ? size * runs : budget * Math.max(1.0, (double) runs / DEFAULT_RUNS);
    for (Subject subject : subjects) {
      subject.plan(inputs.size() * (planned + 2.0 * Math.max(runs, Selection.CONFIRMING_RUNS)));
      subject.checkBudget(Stream.of(subject.variants().single()));
    }
    List<Today> today = subjects.stream().map(subject -> Today.of(subject, runs)).toList();
    Goals goals = goals(request, today);
    Candidates judged = Candidates.like(today, goals, request.seed(), runs);
    SearchSpace space =
        given
            ? new GivenSpace(request.vary())
            : new AllocationSpace(
                today.stream().map(Today::start).toList(), budget < AMPLE_BUDGET ? 7 : 12);
    Search search =
        exhaustive ? null : new Search(judged, space, request.objective(), runs, budget);
    int tried =
        search == null
            ? judged.get(Variants.combinations(request.vary())).size()
            : search.run(request.goals().isEmpty());
    Selection selection = new Selection(judged, space, request.objective(), runs, request.seed());
Optional<Selection.Choice> choice = selection.choose(search);
if (search != null && choice.isPresent() && budget >= AMPLE_BUDGET) {
 Candidate leader = judged.best(Candidate.order(request.objective(), 0));
 search.illustrate(choice.get().candidate().conf());
 if (!leader.equals(judged.best(Candidate.order(request.objective(), 0)))) {
   choice = selection.choose(search);
 }
}
    TuneResults results =
        new TuneResults(
            judged.all(), choice.orElse(null), goals, runs, tried, exhaustive, progress.done());
    return IntStream.range(0, inputs.size())
        .mapToObj(input -> results.of(today.get(input), input))
        .toList();
  }

  private static int budget(List<Subject> subjects) {
    double tasks = 0;
    for (Subject subject : subjects) {
      tasks +=
          subject.simulator().prepare(subject.variants().single()).workload().tasks()
              + TASKS_OF_A_START;
    }
    return (int)
        Math.max(
            LEAST_BUDGET, Math.min((double) MOST_BUDGET / subjects.size(), TASK_BUDGET / tasks));
  }

  /**
   * With no goal, the cheapest would be a single executor; so today's duration stands in for one.
   */
  private static Goals goals(Request request, List<Today> today) {
    Goals goals = request.goals();
    boolean implied =
        goals.isEmpty()
            && request.objective() == Objective.COST
            && today.stream().allMatch(each -> each.baseline().runs().figures() != null);
    return implied ? goals.withMaxSlowdown(DEFAULT_SLOWDOWN_PERCENT) : goals;
  }
}
