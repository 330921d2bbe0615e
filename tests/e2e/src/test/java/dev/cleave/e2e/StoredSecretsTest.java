package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the analysis of secrets makes of stores and protected folders. */
class StoredSecretsTest {
  private static final String SOURCE =
      """
      import java.io.*; import java.nio.file.*;
      record Card(String number) {}
      class Model { long steps; }
      @Trusted class Safe {
        @Secret final String pin = "" + System.nanoTime();
        final Store store = Store.open(Path.of("/data/s"), StoreKey.of(pin.getBytes()));
        final Table<String, Card> cards = store.table("cards", Codec.STRING, Codec.of(Card.class));
        final Mirror<Model> model = store.mirror("model", Model.class, Model::new);
        void keep() { store.transaction(() -> { cards.put(pin, new Card(pin)); model.save(); store.blob("b").write(0, pin.getBytes(), 0, 4); }); }
        int count() { return cards.size() + (int) store.blob("b").size(); }
        String masked() { return Enclave.declassify(cards.get("a").number().substring(12)); }
        String value() { return store.transaction(() -> cards.get("a").number()); }
        String key() { return cards.firstKey(); }
        long mirrored() { return model.get().steps; }
        byte[] blob() { byte[] bytes = new byte[4]; store.blob("b").read(0, bytes, 0, 4); return bytes; }
        byte[] stream() throws IOException { return store.blob("b").openStream().readAllBytes(); }
        void write() throws IOException { Files.writeString(Path.of("/private/pin"), pin); }
        String read() throws IOException { return Files.readString(Path.of("/private/pin")); }
        int channel() throws IOException { return Files.newInputStream(Path.of("/private/pin")).read(); }
      }
      public class Main {
        public static void main(String[] args) throws Exception {
          Safe s = new Safe(); s.keep(); s.count(); s.masked(); s.value(); s.key(); s.mirrored(); s.blob(); s.stream(); s.write(); s.read(); s.channel();
        }
      }
      """;

  private static List<String> leaking(String grants) {
    Result build =
        App.withStore(SOURCE)
            .configured("[grants]\nprotected = ['/private']\n" + grants)
            .build("--backend", "inline");
    build.refused("hold plain files");
    return Pattern.compile("(?m)^error: (?:app\\.)?Safe\\.(\\w+)")
        .matcher(build.err())
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void allThatComesOutOfAStoreIsSecret() {
    assertThat(leaking("write = ['/data']"))
        .containsExactlyInAnyOrder("value", "key", "mirrored", "blob", "stream", "write");
  }

  @Test
  void whereAllFilesAreProtectedASecretMayGoInAndStaysOne() {
    assertThat(leaking(""))
        .containsExactlyInAnyOrder("value", "key", "mirrored", "blob", "stream", "read", "channel");
  }
}
