package libraries.dynamic;

import dev.cleave.Trusted;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** What the JVM does behind the code: proxies, serialization, handles, annotations and bundles. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.proxy());
    System.out.println(Inside.serialize());
    System.out.println(Inside.handles());
  }
}

@Retention(RetentionPolicy.RUNTIME)
@interface Level {
  TimeUnit value();
}

interface Greeter {
  @Level(TimeUnit.HOURS)
  String greet(String name, int times);
}

record Point(int x, LocalDate day) implements Serializable {}

@Trusted
final class Inside {
  private volatile long count;

  static String proxy() throws NoSuchMethodException {
    Greeter greeter =
        (Greeter)
            Proxy.newProxyInstance(
                Greeter.class.getClassLoader(),
                new Class<?>[] {Greeter.class},
                (self, method, arguments) -> method.getName() + Arrays.toString(arguments));
    return greeter.greet("you", 2)
        + greeter
        + Greeter.class.getMethod("greet", String.class, int.class).getAnnotation(Level.class)
        + ResourceBundle.getBundle("libraries.dynamic.words", Locale.ROOT).getString("hello");
  }

  @SuppressWarnings("BanSerializableRead")
  static String serialize() throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(
          new ArrayList<>(
              List.of(
                  new Point(1, LocalDate.of(2026, 1, 2)),
                  new TreeMap<>(Map.of("a", BigDecimal.TEN)),
                  EnumSet.of(TimeUnit.DAYS))));
    }
    return Arrays.hashCode(bytes.toByteArray())
        + " "
        + new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }

  static String handles() {
    try {
      Inside object = new Inside();
      VarHandle count = MethodHandles.lookup().findVarHandle(Inside.class, "count", long.class);
      count.getAndBitwiseOr(object, 5L);
      MethodHandle repeat =
          MethodHandles.publicLookup()
              .findVirtual(String.class, "repeat", MethodType.methodType(String.class, int.class));
      return object.count
          + " "
          + repeat.bindTo("ab").invokeWithArguments((short) 2)
          + Math.class.getMethod("cbrt", double.class).invoke(null, 27);
    } catch (Throwable e) {
      return e.toString();
    }
  }
}
