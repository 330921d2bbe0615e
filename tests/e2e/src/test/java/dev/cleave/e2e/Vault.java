package dev.cleave.e2e;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.KeyFiles;
import dev.cleave.attest.Policy;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;

/** The program, keys and image that the tests of sealing, services and channels share. */
final class Vault {
  static final String SOURCE =
      """
      import java.lang.ref.WeakReference;
      import java.nio.file.*;
      import java.util.concurrent.atomic.*;
      import java.util.function.*;

      enum Colour { RED, GREEN }
      record Line(String item, long cents, Colour colour) {
        Line { if (cents < 0) throw new IllegalArgumentException("a price below zero"); }
      }
      record Bill(List<Line> lines, Double rate, byte[] stamp) {}
      class Overdrawn extends Exception { Overdrawn(String why) { super(why); } }

      @Untrusted class Outside { static String name() { return System.getProperty("name"); } }

      @Trusted class Safe {
        static final AtomicInteger COUNT = new AtomicInteger();
        static final List<WeakReference<Safe>> MADE = new Vector<>();
        static Supplier<String> kept;
        private final String label;

        Safe(String label) { this.label = label; MADE.add(new WeakReference<>(this)); }
        String label() { return label; }
        static int next() { return COUNT.incrementAndGet(); }
        static String caller() { System.out.println("printed inside"); return Outside.name(); }
        static void keep(Supplier<String> given) { kept = given; }
        static String askKept() { return kept.get(); }
        static Supplier<String> kept() { return kept; }
        static byte[] seal(byte[] data, Sealing to, byte[] context) { return Enclave.seal(data, to, context); }
        static byte[] unseal(byte[] sealed, byte[] context) { return Enclave.unseal(sealed, context); }
        static byte[] attest(byte[] data) { return Enclave.attest(data); }
        static int length(String secret) { return Enclave.secret(secret).length; }

        @Remote static int count() { return next(); }
        @Remote static long alive() {
          System.gc();
          return new ArrayList<>(MADE).stream().filter(made -> made.get() != null).count();
        }
        @Remote static byte[] reveal(String name) { return Enclave.secret(name); }
        @Remote static byte[] wrap(byte[] data, boolean toSigner) {
          return Enclave.seal(data, toSigner ? Sealing.SIGNER : Sealing.MEASUREMENT);
        }
        @Remote static byte[] unwrap(byte[] sealed) { return Enclave.unseal(sealed); }
        @Remote static Bill reverse(Bill bill) {
          if (bill == null) return null;
          List<Line> lines = new ArrayList<>(bill.lines());
          Collections.reverse(lines);
          return new Bill(lines, bill.rate(), bill.stamp());
        }
        @Remote static String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d) {
          return "" + z + b + c + s + i + j + f + d;
        }
        @Remote static void withdraw(int cents) throws Overdrawn { throw new Overdrawn("by " + cents); }
      }

      /** Runs each argument, whose words are joined by colons, and prints a line for it. */
      public class Main {
        static final List<Safe> SAFES = new ArrayList<>();

        public static void main(String[] args) throws Exception {
          for (String step : args) {
            try {
              System.out.println(run(step.split(":", -1)));
            } catch (EnclaveException e) {
              System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
            }
          }
        }

        static Object run(String[] w) throws Exception {
          switch (w[0]) {
            case "wait": return System.in.read();
            case "next": return Safe.next();
            case "spin": for (;;) Safe.next();
            case "caller": return Safe.caller();
            case "make": SAFES.add(new Safe(w[1])); return handle().get(SAFES.get(SAFES.size() - 1));
            case "forge": handle().setLong(SAFES.get(0), Long.parseLong(w[1])); return SAFES.get(0).label();
            case "keep": Safe.keep(() -> w[1]); return "kept";
            case "ask": return Safe.askKept();
            case "take": return Safe.kept().get();
            case "length": return Safe.length(w[1]);
            case "attest": return Files.write(Path.of(w[1]), Safe.attest(w[2].getBytes()));
            case "attest-hex": return Files.write(Path.of(w[1]), Safe.attest(HexFormat.of().parseHex(w[2])));
            case "seal":
              return Files.write(Path.of(w[1]), Safe.seal(w[2].getBytes(), Sealing.valueOf(w[3]), w[4].getBytes()));
            case "unseal": return new String(Safe.unseal(Files.readAllBytes(Path.of(w[1])), w[2].getBytes()));
            case "unseal-hex": return new String(Safe.unseal(HexFormat.of().parseHex(w[1]), w[2].getBytes()));
            default:
              try {
                return Safe.class.getDeclaredMethod(String.join("", w)).invoke(null);
              } catch (java.lang.reflect.InvocationTargetException e) {
                throw (Exception) e.getCause();
              }
          }
        }

        static java.lang.reflect.Field handle() throws Exception {
          java.lang.reflect.Field field = Safe.class.getDeclaredField(String.join("$", "cleave", "handle"));
          field.setAccessible(true);
          return field;
        }
      }
      """;

  /** The client's view of the remote entries that the tests use most. */
  interface Entries {
    int count();

    long alive();

    byte[] reveal(String name);

    byte[] wrap(byte[] data, boolean toSigner);

    byte[] unwrap(byte[] sealed);
  }

  static final String CLASS = "app.Safe";
  static final Path KEYS = Io.scratch();

  static {
    for (String name : List.of("author", "owner", "client", "stranger")) {
      Command.cleave("keygen", KEYS.resolve(name)).run().succeeded();
    }
  }

  private static final class Shared {
    static final App APP = configured("").built();
  }

  private Vault() {}

  /** It is not signed. */
  static App app() {
    return Shared.APP;
  }

  static App configured(String more) {
    return App.of(SOURCE)
        .configured(
            "[remote]\nclients = [\"%s/client.pub\"]\nprovisioners = [\"sha256:%s\"]\n%s"
                .formatted(KEYS, KeyFiles.fingerprint(key("owner").getPublic()), more));
  }

  static KeyPair key(String name) {
    return Io.get(() -> KeyFiles.readPair(KEYS.resolve(name + ".key")));
  }

  /** Signs as on a machine that does not have the image. */
  static Path signature(String measurement, String author, String product, int version) {
    Path file = Io.scratch().resolve("enclave.sig");
    Command.cleave("sign", "--measurement", measurement, "--key", KEYS.resolve(author + ".key"))
        .with("--product", product, "--security-version", version, "--out", file)
        .run()
        .succeeded();
    return file;
  }

  /** Believes the platform whose state this is, and so far any enclave on it. */
  static Policy.Builder believing(Path state) {
    return Policy.builder()
        .allow(Allowance.SOFTWARE)
        .platformKey(Io.get(() -> KeyFiles.readPublic(state.resolve("platform.pem"))));
  }

  /** A path for a state folder that does not exist yet. */
  static Path newState() {
    return Io.scratch().resolve("state");
  }
}
