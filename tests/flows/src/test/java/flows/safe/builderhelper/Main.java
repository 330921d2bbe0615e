package flows.safe.builderhelper;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** One helper appends to two builders, of which the public one is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Request().summary());
  }
}

@Trusted
final class Request {
  @Secret private final String token = Outside.text();
  final StringBuilder body = new StringBuilder();

  String summary() {
    StringBuilder summary = new StringBuilder();
    member(body, "token", token);
    member(summary, "user", "ada");
    return summary.toString();
  }

  private static void member(StringBuilder json, String name, String value) {
    json.append(name).append(':').append(value).append(',');
  }
}
