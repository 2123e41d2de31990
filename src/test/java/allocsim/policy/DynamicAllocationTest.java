package allocsim.policy;

import static org.assertj.core.api.Assertions.assertThat;

import allocsim.engine.Rig;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The size of the next step, which no result shows. */
class DynamicAllocationTest {
  private final Rig rig = new Rig();

  private List<Integer> stepsAfterEachSecond(int seconds) {
    DynamicAllocation[] policy = new DynamicAllocation[1];
    rig.wrap = made -> policy[0] = (DynamicAllocation) made;
    rig.startupMs = 100_000;
    List<Integer> steps = new ArrayList<>();
    rig.run(
        (state, fromMs, toMs) -> {
          while (steps.size() < seconds && (steps.size() + 1) * 1000L < toMs) {
            steps.add(policy[0].executorsToAdd(0));
          }
        });
    return steps;
  }

  @Test
  void doublesOnlyAfterAWholeStep() {
    rig.jobAt(0, Rig.tasks(100, 1000));
    assertThat(stepsAfterEachSecond(7)).containsExactly(2, 4, 8, 16, 32, 64, 1);
    rig.max = 10;
    assertThat(stepsAfterEachSecond(5)).containsExactly(2, 4, 8, 1, 1);
  }

  @Test
  void returnsToOneWhenAStepAddsNothing() {
    rig.slots = 4;
    rig.ratio = 0.5;
    rig.jobAt(0, Rig.tasks(20, 1000));
    assertThat(stepsAfterEachSecond(3)).containsExactly(2, 4, 1);
  }
}
