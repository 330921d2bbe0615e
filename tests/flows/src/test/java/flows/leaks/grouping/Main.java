package flows.leaks.grouping;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A stream groups and sums secret salaries. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Payroll().byTeam());
  }
}

record Employee(String team, int salary) {}

@Trusted
final class Payroll {
  @Secret
  private final List<Employee> staff =
      List.of(new Employee("ops", Outside.number()), new Employee("ops", 100));

  Map<String, Integer> byTeam() {
    return staff.stream()
        .collect(Collectors.groupingBy(Employee::team, Collectors.summingInt(Employee::salary)));
  }
}
