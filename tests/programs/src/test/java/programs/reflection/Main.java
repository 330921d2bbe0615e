package programs.reflection;

import dev.cleave.Entry;
import dev.cleave.Trusted;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/** The host reaches a trusted class by reflection, and from a plugin that is loaded by name. */
public final class Main {
  public static void main(String[] args) throws ReflectiveOperationException {
    Keyring ring = Keyring.class.getConstructor(String.class).newInstance("main");
    Method rotate = Keyring.class.getMethod("rotate", int.class);
    System.out.println(rotate.invoke(ring, 2));
    System.out.println(rotate.invoke(ring, 3));
    try {
      System.out.println(rotate.invoke(ring, -1));
    } catch (InvocationTargetException e) {
      System.out.println("refused: " + e.getCause());
    }
    System.out.println(Keyring.class.getMethod("format", List.class).invoke(null, List.of(1, 2)));

    Plugin plugin =
        Class.forName("programs.reflection.AuditPlugin")
            .asSubclass(Plugin.class)
            .getDeclaredConstructor()
            .newInstance();
    System.out.println(plugin.run(ring));
  }
}

interface Plugin {
  String run(Keyring ring);
}

/** The only caller of {@link Keyring#generation}. */
final class AuditPlugin implements Plugin {
  @Override
  public String run(Keyring ring) {
    return "audited generation " + ring.generation();
  }
}

@Trusted
final class Keyring {
  private final String name;
  private int generation;

  @Entry
  public Keyring(String name) {
    this.name = name;
  }

  @Entry
  public static String format(List<Integer> generations) {
    return "generations " + generations;
  }

  @Entry
  public String rotate(int steps) {
    if (steps < 0) {
      throw new IllegalArgumentException("cannot rotate by " + steps);
    }
    generation += steps;
    return name + "#" + generation;
  }

  int generation() {
    return generation;
  }
}
