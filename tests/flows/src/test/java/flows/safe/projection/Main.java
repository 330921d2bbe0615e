package flows.safe.projection;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.List;

/** A stream maps objects that hold secrets to their public parts. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Payroll().directory());
  }
}

record Employee(String name, String team, @Secret int salary) {}

record Listing(String name, String team) {}

@Trusted
final class Payroll {
  private final List<Employee> staff =
      List.of(new Employee("Ada", "ops", Outside.number()), new Employee("Bob", "dev", 100));

  List<Listing> directory() {
    return staff.stream().map(person -> new Listing(person.name(), person.team())).toList();
  }
}
