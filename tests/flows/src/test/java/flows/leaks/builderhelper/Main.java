package flows.leaks.builderhelper;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A helper appends the secret to its caller's builder. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Request().json());
  }
}

@Trusted
final class Request {
  @Secret private final String token = Outside.text();

  String json() {
    StringBuilder json = new StringBuilder("{");
    member(json, "user", "ada");
    member(json, "token", token);
    return json.append('}').toString();
  }

  private static void member(StringBuilder json, String name, String value) {
    json.append(name).append(':').append(value).append(',');
  }
}
