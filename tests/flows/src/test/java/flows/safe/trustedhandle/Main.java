package flows.safe.trustedhandle;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret is returned inside a trusted object, which crosses as a reference. */
public final class Main {
  public static void main(String[] args) {
    Key key = new Keys().open("main");
    System.out.println(key.name() + " " + key.matches("guess"));
  }
}

@Trusted
final class Key {
  private final String name;
  private final String material;

  Key(String name, String material) {
    this.name = name;
    this.material = material;
  }

  String name() {
    return name;
  }

  boolean matches(String guess) {
    return Enclave.declassify(material.equals(guess));
  }
}

@Trusted
final class Keys {
  @Secret private final String master = Outside.text();

  Key open(String name) {
    return new Key(name, master + name);
  }
}
