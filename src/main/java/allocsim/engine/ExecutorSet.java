package allocsim.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A set of executors with constant-time change and access by position. */
final class ExecutorSet {
  /** An executor is in at most one set of each kind, and remembers its place there. */
  enum Kind {
    REGISTERED,
    LIVE,
    FREE,
    TIMED_OUT,
    BLOCKED,
    UNCLEANED
  }

  private static final int ABSENT = -1;
  private static final int KINDS = Kind.values().length;

  private final int kind;
  private final List<Executor> members = new ArrayList<>();

  @SuppressWarnings("EnumOrdinal") // Only an index into each executor's places.
  ExecutorSet(Kind kind) {
    this.kind = kind.ordinal();
  }

  static int[] noPlaces() {
    int[] places = new int[KINDS];
    Arrays.fill(places, ABSENT);
    return places;
  }

  static ExecutorSet[] perProfile(Kind kind, int profiles) {
    ExecutorSet[] sets = new ExecutorSet[profiles];
    for (int profile = 0; profile < profiles; profile++) {
      sets[profile] = new ExecutorSet(kind);
    }
    return sets;
  }

  int size() {
    return members.size();
  }

  Executor get(int place) {
    return members.get(place);
  }

  List<Executor> copy() {
    return new ArrayList<>(members);
  }

  void add(Executor executor) {
    if (executor.places[kind] == ABSENT) {
      executor.places[kind] = members.size();
      members.add(executor);
    }
  }

  /** The last member takes its place, so a walk from the end may remove as it goes. */
  void remove(Executor executor) {
    int place = executor.places[kind];
    if (place != ABSENT) {
      swap(place, members.size() - 1);
      members.remove(members.size() - 1);
      executor.places[kind] = ABSENT;
    }
  }

  void swap(int first, int second) {
    Collections.swap(members, first, second);
    members.get(first).places[kind] = first;
    members.get(second).places[kind] = second;
  }
}
