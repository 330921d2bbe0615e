package flows.leaks.properties;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.io.StringReader;
import java.util.Properties;

/** The secret is parsed out of a settings text. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Settings().get("password"));
  }
}

@Trusted
final class Settings {
  @Secret private final String file = "password=" + Outside.text();

  String get(String name) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(file));
    return properties.getProperty(name);
  }
}
