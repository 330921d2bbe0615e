package flows.leaks.inoutbuilder;

import dev.cleave.InOut;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret is appended to the caller's builder. */
public final class Main {
  public static void main(String[] args) {
    StringBuilder page = new StringBuilder("<p>");
    new Profile().render(page);
    System.out.println(page);
  }
}

@Trusted
final class Profile {
  @Secret private final int salary = Outside.number();

  void render(@InOut StringBuilder page) {
    page.append("Salary: ").append(salary).append("</p>");
  }
}
