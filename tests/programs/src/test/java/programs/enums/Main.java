package programs.enums;

import dev.cleave.Trusted;
import java.time.DayOfWeek;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A neutral enum constant arrives as the same constant, and switches work on both sides. */
public final class Main {
  @SuppressWarnings("EnumOrdinal") // The position of a constant must survive too.
  public static void main(String[] args) {
    Planner planner = new Planner();
    for (Step step : Step.values()) {
      Step next = planner.after(step);
      String sign =
          switch (next) {
            case KEEP -> "=";
            case DOUBLE -> "*";
            case NEGATE -> "-";
          };
      System.out.println(next + " " + next.ordinal() + " " + sign + " " + next.apply(21));
      Planner.Plan plan = planner.plan(step);
      System.out.println(plan + " " + plan.cost() + " " + planner.cost(plan));
    }
    System.out.println(planner.coarser(TimeUnit.SECONDS) == TimeUnit.MINUTES);

    EnumSet<DayOfWeek> rest = planner.others(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY));
    System.out.println(rest + " " + EnumSet.complementOf(rest));
    EnumSet<DayOfWeek> none = planner.others(EnumSet.allOf(DayOfWeek.class));
    System.out.println(none + " " + EnumSet.complementOf(none));
    System.out.println(planner.fill(new EnumMap<>(Step.class), 7));
  }
}

enum Step {
  KEEP,
  DOUBLE {
    @Override
    int apply(int value) {
      return 2 * value;
    }
  },
  NEGATE {
    @Override
    int apply(int value) {
      return -value;
    }
  };

  int apply(int value) {
    return value;
  }
}

@Trusted
final class Planner {
  // The compiler puts this switch's table in a synthetic class of Planner, which both sides need.
  record Plan(Step step) {
    int cost() {
      return switch (step) {
        case KEEP -> 0;
        case DOUBLE, NEGATE -> 5;
      };
    }
  }

  Step after(Step step) {
    return switch (step) {
      case KEEP -> Step.DOUBLE;
      case DOUBLE -> Step.NEGATE;
      case NEGATE -> Step.KEEP;
    };
  }

  Plan plan(Step step) {
    return new Plan(step);
  }

  int cost(Plan plan) {
    return plan.cost();
  }

  TimeUnit coarser(TimeUnit unit) {
    return unit == TimeUnit.SECONDS ? TimeUnit.MINUTES : unit;
  }

  EnumSet<DayOfWeek> others(EnumSet<DayOfWeek> days) {
    return EnumSet.complementOf(days);
  }

  Map<Step, Integer> fill(Map<Step, Integer> table, int value) {
    List.of(Step.NEGATE, Step.KEEP).forEach(step -> table.put(step, step.apply(value)));
    return table;
  }
}
