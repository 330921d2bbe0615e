package programs.dataclasses;

import dev.cleave.Trusted;

/** A plain object is copied field by field, whatever the modifiers, and no constructor reruns. */
public final class Main {
  public static void main(String[] args) {
    Payroll payroll = new Payroll();
    Employee ann = new Employee("Ann", 1000);
    ann.remember("cached on the host");
    System.out.println(payroll.read(ann));

    Person raised = payroll.raise(ann, 250);
    System.out.println(raised.getClass().getSimpleName() + " " + raised.describe());
    System.out.println(payroll.read(raised));
    System.out.println(payroll.read(new Person("Bob")));
  }
}

class Person {
  private final String name;
  final String id;

  Person(String name) {
    System.out.println("constructing " + name);
    this.name = name;
    this.id = "person-" + name.length();
  }

  String name() {
    return name;
  }

  String describe() {
    return name + " " + id;
  }
}

final class Employee extends Person {
  @SuppressWarnings("HidingField") // Both fields of this name must cross.
  final long id;

  private final int salary;
  private transient String note = "none";
  private volatile int notes;

  Employee(String name, int salary) {
    super(name);
    this.id = salary * 7L;
    this.salary = salary;
  }

  int salary() {
    return salary;
  }

  synchronized void remember(String text) {
    note = text;
    notes++;
  }

  @Override
  String describe() {
    return super.describe() + " " + id + " " + salary + " " + note + " " + notes;
  }
}

@Trusted
final class Payroll {
  String read(Person person) {
    return "inside: " + person.describe();
  }

  Person raise(Employee employee, int amount) {
    Employee result = new Employee(employee.name(), employee.salary() + amount);
    result.remember("cached inside");
    return result;
  }
}
