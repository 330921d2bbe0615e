package flows.leaks.fluentbuilder;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Map;
import java.util.TreeMap;

/** A builder carries the secret into the object that is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Api().request());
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

  Call request() {
    return new Call.Builder()
        .header("Accept", "text/csv")
        .header("X-Token", token)
        .build("/orders");
  }
}
