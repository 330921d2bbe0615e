package dev.cleave.e2e;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A program whose enclave keeps accounts in a store. It answers a command on each line. */
final class Ledger {
  private static final String SOURCE =
      """
      import java.io.*; import java.math.*; import java.nio.file.*;
      enum Tier { PLAIN, GOLD }
      record Card(String number, BigDecimal limit, Tier tier) {}
      interface Layer { double total(); }
      class Dense implements Layer {
        final float[] weights = new float[40_000]; final Model owner; boolean trained;
        Dense(Model owner) { this.owner = owner; }
        public double total() { double sum = 0; for (float w : weights) sum += w; return sum; }
      }
      class Stray { final String name; Stray(String name) { this.name = name; } public String toString() { return name; } }
      class Model { long steps; Object other; final List<Layer> layers = new ArrayList<>(List.of(new Dense(this))); }
      @Trusted class Books {
        final Store store; final Table<Integer, Long> accounts; final Table<String, Card> cards; final Blob journal; final Mirror<Model> model;
        Books(String file, String how) {
          StoreKey key = how.equals("secret") ? StoreKey.secret("books") : StoreKey.sealed(how.equals("signer") ? Sealing.SIGNER : Sealing.MEASUREMENT);
          StoreOptions options = StoreOptions.defaults();
          store = Store.open(Path.of(file), key, how.equals("counted") ? options.counter(Counter.tpm(0x01000020)) : options);
          accounts = store.table("accounts", Codec.INTEGER, Codec.LONG); cards = store.table("cards", Codec.STRING, Codec.of(Card.class));
          journal = store.blob("journal"); model = store.mirror("model", Model.class, Model::new);
        }
        /** Each eighth changes the blob and the mirror too, and the others are small commits. */
        long step() {
          return store.transaction(() -> {
            long n = accounts.merge(-1, 1L, Long::sum);
            accounts.merge((int) (n * 7919 % 500), -n, Long::sum); accounts.merge((int) (n * 104729 % 500), n, Long::sum);
            if (n % 8 == 0) {
              byte[] line = new byte[20_000]; Arrays.fill(line, (byte) n); journal.write(5000, line, 0, line.length);
              Model m = model.get(); m.steps = n; Dense d = (Dense) m.layers.get(0); Arrays.fill(d.weights, n % 1000); d.trained = true; model.save();
              cards.put("last", new Card("4111-" + n, BigDecimal.valueOf(n, 2), Tier.GOLD));
            }
            if (n % 500 == 0) cards.clear();
            return n;
          });
        }
        /** The number of steps, if all that is stored is as that many leave it. */
        String audit() throws IOException {
          store.verify();
          long n = accounts.getOrDefault(-1, 0L), big = n / 8 * 8; long[] due = new long[500];
          for (long i = 1; i <= n; i++) { due[(int) (i * 7919 % 500)] -= i; due[(int) (i * 104729 % 500)] += i; }
          for (int i = 0; i < 500; i++) if (accounts.getOrDefault(i, 0L) != due[i]) return "account " + i;
          for (byte b : journal.openStream().readAllBytes()) if (b != 0 && b != (byte) big) return "journal";
          Model m = model.get();
          return m.steps == big && m.layers.get(0).total() == 40_000.0 * (big % 1000) && journal.size() == (big == 0 ? 0 : 25_000) ? "" + n : "model";
        }
        String show() { Dense d = (Dense) model.get().layers.get(0); return cards + " " + d.trained + " " + (d.owner == model.get()) + " " + store.names() + model.get().other; }
        void stray() { model.get().other = new Stray("held as an Object"); model.save(); }
        void fill(int bytes) { byte[] noise = new byte[bytes]; new Random(1).nextBytes(noise); store.blob("filler").write(0, noise, 0, bytes); }
        static String ready() { return "ready"; }
        void rotate() { store.rotateKeys(); }
      }
      public class Main {
        static Books books;
        static Object run(String[] word) throws Exception {
          switch (word[0]) {
            case "open": books = new Books(word[1], word[2]); return books.audit();
            case "steps": for (int i = Integer.parseInt(word[1]); i > 0; i--) books.step(); return books.audit();
            case "show": return books.show();
            case "stray": books.stray(); return "saved";
            case "fill": books.fill(Integer.parseInt(word[1])); return "filled";
            case "rotate": books.rotate(); return books.audit();
            default:
              String found = "-1"; long acknowledged = -1;
              System.out.println(Books.ready());
              try {
                if (books == null) books = new Books(word[1], "own");
                found = books.audit();
                while (true) { acknowledged = books.step(); if (acknowledged % 100 == 0) books.rotate(); }
              } catch (EnclaveLostException e) { return found + " " + acknowledged; }
          }
        }
        public static void main(String[] args) throws Exception {
          BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
          for (String line; (line = in.readLine()) != null; ) {
            try { System.out.println(run(line.split(" "))); }
            catch (StoreException e) { System.out.println(e.reason() + " " + e.getMessage()); }
            catch (EnclaveException e) { System.out.println(e); }
          }
        }
      }
      """;

  /** The folder that it may write. */
  static final Path DATA = Io.scratch();

  static final App APP =
      App.withStore(SOURCE).configured("flows = 'off'\n[grants]\nwrite = ['" + DATA + "']").built();

  private final Path state = Vault.newState();
  final Path file = Io.get(() -> Files.createTempDirectory(DATA, "books")).resolve("store");

  Command split() {
    return APP.split().env("CLEAVE_STATE", state.toString());
  }

  Command unsplit() {
    return APP.unsplit().env("CLEAVE_STATE", state.toString());
  }

  /** The answers of one run, which first opens the store. */
  List<String> run(Command command, String key, String... more) {
    try (Command.Running host = command.start()) {
      List<String> answers =
          Stream.concat(Stream.of("open " + file + " " + key), Stream.of(more))
              .map(host::ask)
              .toList();
      host.finish().succeeded();
      return answers;
    }
  }
}
