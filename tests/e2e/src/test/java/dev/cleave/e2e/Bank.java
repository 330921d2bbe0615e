package dev.cleave.e2e;

import java.nio.file.Path;

/** A program for the tests of operations. It answers each line of its input with a line. */
final class Bank {
  static final String SOURCE =
      """
      import java.time.Duration;
      import java.util.function.*;

      @Untrusted class Ledger { int notes; int note() { return ++notes; } }
      @Trusted(singleton = true) class Stamp {
        final int mark;
        private Stamp(int mark) { this.mark = mark; }
        static Stamp of(byte[] key) { return new Stamp(key[0]); }
        int mark() { return mark; }
      }
      record Cut(byte[] key) {}
      @Trusted(singleton = true) class Die {
        final int mark;
        Die(List<Cut> cuts) { mark = cuts.get(0).key()[0]; }
        Die(@InOut byte[] key) { mark = key[0]; key[0] = 0; }
        Die(long millis) { mark = Safe.nap(millis).length(); }
        int mark() { return mark; }
      }
      @Trusted class Annex { static final Annex ONLY = new Annex(); int visits; int visit() { return ++visits; } }
      @Trusted class Branch {
        final String name; final Ledger ledger; final Stamp stamp; int visits;
        Branch(String name, Ledger ledger, Stamp stamp) { this.name = name; this.ledger = ledger; this.stamp = stamp; }
        String visit() { return name + " mark " + stamp.mark() + " visit " + ++visits + " note " + ledger.note(); }
        Branch self() { return this; }
      }
      @Trusted class Account { int cents; int add() { return ++cents; } }
      @Trusted class Safe {
        static final Account HOUSE = new Account();
        static int count;
        static int edition() { return 1; }
        static int next() { return ++count; }
        static int centsOf(Account account) { return account.cents; }
        static String nap(long millis) {
          System.out.println("napping");
          try { Thread.sleep(millis); return "rested"; } catch (InterruptedException e) { count += 100; return "woken"; }
        }
        static int back(IntSupplier host) { return host.getAsInt(); }
        static void fail(String value) { throw new IllegalStateException(value, new ArithmeticException(value)); }
        static void hook() { Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook after " + count))); }
        static String reveal(String name, int version) {
          return version == 0 ? Enclave.secretVersion(name) + " " + new String(Enclave.secret(name)) : new String(Enclave.secret(name, version));
        }
        static byte[] seal(byte[] data) { return Enclave.seal(data, Sealing.SIGNER); }
        static byte[] unseal(byte[] data) { return Enclave.unseal(data); }
      }

      public class Main {
        static final byte[] KEY = {7};
        static Branch branch; static Account account; static Stamp stamp; static Die die;

        public static void main(String[] args) throws Exception {
          for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) System.out.println(attempt(lines.nextLine()));
        }

        static Object attempt(String line) {
          try {
            return run(line.split(" ", 3));
          } catch (EnclaveException e) {
            return e.getClass().getSimpleName() + (e.mayHaveRun() ? " may have run: " : " did not run: ") + e.getMessage();
          } catch (IllegalStateException e) {
            return e + " " + Arrays.toString(e.getStackTrace()).contains("Safe.fail(Main.java:");
          }
        }

        static Object run(String[] w) {
          switch (w[0]) {
            case "open": account = new Account(); branch = new Branch("north", new Ledger(), Stamp.of(new byte[] {5})); stamp = Stamp.of(KEY); return "open";
            case "visit": return branch.visit();
            case "same": return branch.self() == branch;
            case "wipe": KEY[0] = 0; return "wiped";
            case "mark": return stamp.mark();
            case "cut": die = new Die(List.of(new Cut(KEY))); return die.mark();
            case "burn": die = new Die(new byte[] {9}); return die.mark();
            case "cast": die = new Die(Long.parseLong(w[1])); return die.mark();
            case "die": return die.mark();
            case "annex": return Annex.ONLY.visit();
            case "add": return account.add();
            case "pass": return Safe.centsOf(account);
            case "house": return Safe.HOUSE.add();
            case "edition": return Safe.edition();
            case "next": return Safe.next();
            case "nap": return Safe.nap(Long.parseLong(w[1]));
            case "back": return Safe.back(() -> ((String) Safe.nap(Long.parseLong(w[1]))).length());
            case "relay": return Safe.back(account::add);
            case "within": try (Deadline deadline = Deadline.after(Duration.ofMillis(Long.parseLong(w[1])))) { return attempt(w[2]); }
            case "fail": Safe.fail(w[1]); return "";
            case "hook": Safe.hook(); return "hooked";
            case "reveal": return Safe.reveal(w[1], Integer.parseInt(w[2]));
            case "seal": return HexFormat.of().formatHex(Safe.seal(w[1].getBytes()));
            default: return new String(Safe.unseal(HexFormat.of().parseHex(w[1])));
          }
        }
      }
      """;

  static final Path LOCK = Io.scratch().resolve("cleave.lock");

  private static final class Shared {
    static final App APP = of(SOURCE).built();
  }

  private Bank() {}

  static App app() {
    return Shared.APP;
  }

  static App of(String source) {
    return App.of(source)
        .configured(
            "singletons = ['app.Branch']\nlock = '%s'\n[remote]\nprovisioners = ['%s/owner.pub']"
                .formatted(LOCK, Vault.KEYS));
  }

  static Command service(Path state, Object... options) {
    return Command.cleave("serve", app().dist(), "--state", state).with(options);
  }

  static Served serve(Object... options) {
    Path state = Vault.newState();
    return Served.start(service(state, options), state);
  }

  /** Asks until the answer is no longer about an enclave that has just gone. */
  static String afterLoss(Command.Running host, String line) {
    String answer = host.ask(line);
    // The first call may be under way before the host has heard.
    return answer.startsWith("EnclaveLostException") ? host.ask(line) : answer;
  }
}
