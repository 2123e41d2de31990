package allocsim.platform;

import allocsim.settings.Key;
import allocsim.settings.KeyGroup;
import allocsim.settings.Scope;
import allocsim.settings.Type;

/** The keys of platforms whose nodes the user knows. */
final class NodeKeys {
  private static final KeyGroup KEYS = new KeyGroup("Nodes");

  static final Key<Integer> NODES =
      KEYS.key("sim.nodes", Type.COUNT.atLeast("1").atMost("1000000"), Scope.PLATFORM)
          .means("How many worker nodes are up. If unset, there is always room.");
  static final Key<Long> STARTUP =
      KEYS.key("sim.nodeStartup", Type.TIME, Scope.PLATFORM)
          .means("Added to the start-up of an executor that needs a new node.");

  private NodeKeys() {}
}
