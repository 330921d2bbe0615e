package flows.safe.fluentbuilder;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Map;
import java.util.TreeMap;

/** Two builders of one class make a secret object and a public one. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Api().probe());
  }
}

record Call(String path, Map<String, String> headers) {
  static final class Builder {
    private final Map<String, String> headers = new TreeMap<>();

    Builder header(String name, String value) {
      headers.put(name, value);
      return this;
    }

    Call build(String path) {
      return new Call(path, headers);
    }
  }
}

@Trusted
final class Api {
  @Secret private final String token = Outside.text();
  final Call orders = new Call.Builder().header("X-Token", token).build("/orders");

  Call probe() {
    return new Call.Builder().header("Accept", "text/plain").build("/health");
  }
}
