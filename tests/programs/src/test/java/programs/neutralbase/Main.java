package programs.neutralbase;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.List;
import programs.neutralbase.base.Report;

/** What a trusted class inherits from a neutral one lives inside, and is constructed only once. */
public final class Main {
  public static void main(String[] args) {
    Salaries salaries = new Salaries(1200, 3400);
    for (Report report : List.of(salaries, new Menu())) {
      System.out.println(report.render());
      report.rename("draft of " + report.title());
      System.out.println(report.render());
      System.out.println(report);
    }
    System.out.println(salaries.title() + " " + salaries.audit());
    System.out.println(salaries.compare(new Menu()));
  }
}

final class Menu extends Report {
  Menu() {
    super("menu");
  }

  @Override
  protected String body() {
    return "soup";
  }
}

@Trusted
final class Salaries extends Report {
  private final int[] amounts;

  Salaries(int... amounts) {
    super("salaries");
    this.amounts = amounts.clone();
  }

  @Override
  protected String body() {
    return "total " + Arrays.stream(amounts).sum();
  }

  @Override
  protected String footer() {
    return super.footer() + ", confidential";
  }

  String audit() {
    return "rendered " + renderings + " times";
  }

  String compare(Report other) {
    return render() + " / " + other.render();
  }
}
