package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProtectedFolderTest {
  /** It does random things to the files below a folder, and prints each outcome. */
  private static final String FILES =
      """
      import java.io.*; import java.nio.*; import java.nio.channels.*; import java.nio.file.*; import java.nio.file.attribute.*; import java.util.stream.*;
      import static java.nio.file.StandardOpenOption.*; import static java.nio.file.StandardCopyOption.*;
      @Trusted class Desk {
        static final String[] NAMES = {"a", "b", "d", "d/a", "d/e", "d/e/\\u00e9", "../plain/a"};
        static FileChannel held;
        static String walk(Path root) throws IOException {
          try (Stream<Path> all = Files.walk(root)) {
            StringBuilder text = new StringBuilder();
            for (Path one : all.sorted().toList()) text.append(root.relativize(one)).append(Files.isDirectory(one) ? "/ " : "=" + Arrays.hashCode(Files.readAllBytes(one)) + " ");
            return text.toString();
          }
        }
        static Object one(Path root, Random random) throws IOException {
          Path p = root.resolve(NAMES[random.nextInt(7)]).normalize(), q = root.resolve(NAMES[random.nextInt(7)]).normalize();
          String text = "card 4111\\n".repeat(random.nextInt(4000)); int at = random.nextInt(50_000), kind = random.nextInt(19);
          ByteBuffer bytes = ByteBuffer.wrap(text.getBytes()), into = ByteBuffer.allocateDirect(at);
          boolean files = !Files.isDirectory(p) && !Files.isDirectory(q), within = p.startsWith(root) && q.startsWith(root);
          // Between file systems a move is a copy, which an open channel does not follow.
          if (!within && held != null) { held.close(); held = null; }
          switch (kind) {
            case 0: return Files.size(Files.writeString(p, text));
            case 1: return Files.size(Files.writeString(p, text, CREATE, APPEND));
            case 2: return within && Files.isDirectory(Files.createDirectories(p));
            case 3: return Files.deleteIfExists(p);
            case 4: return (files || within) && Files.exists(Files.move(p, q));
            case 5: return files && Files.exists(Files.move(p, q, REPLACE_EXISTING));
            case 6: return files && Files.exists(Files.copy(p, q, REPLACE_EXISTING));
            case 7: try (FileChannel c = FileChannel.open(p, READ, WRITE)) { return c.position(at).write(bytes) + " " + c.position() + " " + c.read(into, 100) + " " + into.flip().hashCode(); }
            case 8: try (FileChannel c = FileChannel.open(p, WRITE)) { return c.position(30_000).truncate(at).position() + " " + c.size(); }
            case 9: if (!files) return 0; try (Stream<String> lines = Files.lines(p)) { return lines.parallel().count(); }
            case 10: File f = p.toFile(); return f.exists() + " " + f.isFile() + " " + (f.isFile() ? f.length() : 0) + " " + f.canWrite() + " " + (f.list() == null ? null : new TreeSet<>(List.of(f.list())));
            case 11: return within && p.toFile().mkdirs();
            case 12: return p.toFile().createNewFile() + " " + (within && files && p.toFile().renameTo(q.toFile()));
            case 13: return root.relativize(p.toRealPath()) + " " + Files.isSameFile(p, q) + " " + Files.isReadable(p) + " " + Path.of(p.toUri()).equals(p) + " " + Files.getAttribute(p, "isDirectory");
            case 14: if (held != null) held.close(); held = null; held = FileChannel.open(p, READ, WRITE, CREATE); return held.tryLock().isValid();
            case 15: return held == null ? 0 : held.write(bytes) + " " + held.size() + " " + held.map(FileChannel.MapMode.READ_ONLY, 0, held.size()).hashCode();
            case 16: try (DirectoryStream<Path> found = Files.newDirectoryStream(p, "[a-d]")) { return StreamSupport.stream(found.spliterator(), false).count(); }
            case 17: if (!files) return 0; try (FileChannel in = FileChannel.open(p); FileChannel out = FileChannel.open(q, WRITE, CREATE_NEW)) { return in.transferTo(10, at, out) + " " + out.transferFrom(in, 0, at); }
            default: return within && files ? Files.getLastModifiedTime(Files.setLastModifiedTime(p, FileTime.fromMillis(at))).toMillis() : 0;
          }
        }
        static String run(String folder, int seed) throws IOException {
          Path root = Path.of(folder); Random random = new Random(seed); StringBuilder out = new StringBuilder(walk(root));
          for (int i = 0; i < 700; i++) {
            try { out.append("\\n").append(i).append(' ').append(one(root, random)); }
            catch (NoSuchFileException | FileAlreadyExistsException | DirectoryNotEmptyException | NotDirectoryException e) { out.append(e instanceof NoSuchFileException ? "failed" : e.getClass().getSimpleName()); }
            catch (IOException e) { out.append("failed"); }
          }
          Files.writeString(root.resolve("last"), "card 4111");
          Path temporary = Files.writeString(Files.createTempFile("spill", null), "card 4111");
          out.append(Files.readString(temporary)).append(Files.deleteIfExists(temporary));
          return out + "\\n" + walk(root);
        }
        static String around(String folder, int way) {
          Path file = Path.of(folder, "last");
          try {
            switch (way) {
              case 0: new FileOutputStream(file.toFile()).close(); break;
              case 1: new RandomAccessFile(file.toFile(), "rw").close(); break;
              case 2: AsynchronousFileChannel.open(file, WRITE, CREATE).close(); break;
              case 3: Files.writeString(Path.of(folder).resolveSibling("real/last"), "card 4111"); break;
              case 5: new FileOutputStream(folder + "/../real/last").close(); break;
              case 6: new RandomAccessFile(folder + "/../real/last", "rw").close(); break;
              case 7: new File(folder + "/../real/last").createNewFile(); break;
              case 8: Files.createDirectory(Path.of(folder + "/../real/last")); break;
              case 9: Files.move(Files.writeString(Path.of(folder + "/../plain/z"), "card 4111"), Path.of(folder + "/../real/last")); break;
              case 10: ((SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of(folder + "/../real"))).newByteChannel(Path.of("last"), Set.of(WRITE, CREATE)); break;
              default: return Files.readString(file);
            }
            return "opened";
          } catch (IOException | RuntimeException e) { return e.getMessage(); }
        }
      }
      public class Main {
        public static void main(String[] args) throws Exception {
          int n = Integer.parseInt(args[2]);
          System.out.println(args[1].equals("run") ? Desk.run(args[0], n) : Desk.around(args[0], n));
        }
      }
      """;

  /** With its background writer, H2 2.5 does not always survive a kill on plain files either. */
  private static final String DATABASE =
      """
      import java.sql.*;
      @Trusted class Cards {
        static String add(String folder) {
          try { return "" + insert(folder); } catch (SQLException e) { return e.getMessage() + " " + e.getCause(); }
        }
        private static int insert(String folder) throws SQLException {
          Statement sql = DriverManager.getConnection("jdbc:h2:" + folder + "/db/cards;WRITE_DELAY=0").createStatement();
          sql.execute("create table if not exists cards(id identity, number varchar)");
          sql.execute("insert into cards(number) select 'card 4111 ' || x from system_range(1, 5000)");
          sql.execute("checkpoint sync");
          // This spills into a temporary file.
          sql.execute("set max_memory_rows 1000");
          ResultSet rows = sql.executeQuery("select number from cards order by number desc");
          int count = 0;
          while (rows.next()) count++;
          return count;
        }
      }
      public class Main {
        public static void main(String[] args) throws Exception { System.out.println(Cards.add(args[0])); System.in.read(); }
      }
      """;

  private final Path root = Io.scratch();
  private final Path folder = root.resolve("private");
  private final String state = Vault.newState().toString();

  private Command split(App app, Object... arguments) {
    return app.split(folder.toString()).with(arguments).env("CLEAVE_STATE", state);
  }

  private void holdsOnlyCiphertext() throws IOException {
    assertThat(folder.toFile().list()).containsExactly("cleave.store");
    assertThat(Files.readString(folder.resolve("cleave.store"), ISO_8859_1))
        .doesNotContain("card 4111", "cards");
  }

  @Test
  @Thorough
  void filesBehaveAsPlainOnesAndNothingGetsRound() throws IOException {
    Path oracle = Io.scratch();
    for (Path made :
        List.of(
            root.resolve("real"),
            root.resolve("plain"),
            oracle.resolve("plain"),
            oracle.resolve("private"))) {
      Files.createDirectory(made);
    }
    Files.createSymbolicLink(folder, root.resolve("real"));
    App app =
        App.of(FILES)
            .configured(
                "flows = 'off'\n[grants]\nprotected = ['%s']\nwrite = ['%s/plain']"
                    .formatted(folder, root))
            .built();

    Path plain = Io.write(folder.resolve("old.txt"), "from before");
    assertThat(split(app, "around", 4).run().out()).contains("holds plain files");
    Files.delete(plain);

    for (int seed = 1; seed <= 3; seed++) {
      assertThat(split(app, "run", seed).run().succeeded().lines())
          .containsExactlyElementsOf(
              app.unsplit(oracle.resolve("private"), "run", seed).run().succeeded().lines());
    }
    for (int way : new int[] {0, 1, 2, 3, 5, 6, 7, 8, 9, 10}) {
      assertThat(split(app, "around", way).run().out()).contains("protected folder");
    }
    holdsOnlyCiphertext();

    // Whoever starts an image picks its signature, so that must not open the folder to a signer.
    String signature = Vault.signature(app.measurement(), "author", "desk", 1).toString();
    assertThat(split(app, "around", 4).env("CLEAVE_SIGNATURE", signature).run().out())
        .contains("sealed to one image");
    assertThat(split(app, "around", 4).run().lines()).containsExactly("card 4111");

    Files.delete(folder.resolve("cleave.store"));
    split(app, "run", 1).env("CLEAVE_SIGNATURE", signature).run().succeeded();
    String next = Vault.signature(app.measurement(), "author", "desk", 2).toString();
    assertThat(split(app, "around", 4).env("CLEAVE_SIGNATURE", next).run().lines())
        .containsExactly("card 4111");
  }

  @Test
  @Thorough
  void anUnmodifiedH2KeepsItsFilesThereThroughKillsUnderACounter() throws Exception {
    Files.createDirectory(folder);
    Path h2 =
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    App app =
        App.of(DATABASE)
            .configured(
                "[grants]\nprotected = ['%s']\n[protected]\ncounter = '0x01000021'"
                    .formatted(folder))
            .built("--classpath", h2);
    Path chip = Io.scratch();
    Path store = folder.resolve("cleave.store");
    try (var _ = TpmTest.startTpm(chip)) {
      byte[] older = {};
      for (int run = 1; run <= 3; run++) {
        older = run == 1 ? older : Files.readAllBytes(store);
        try (Command.Running host = split(app).env("CLEAVE_TPM", chip + "/socket").start()) {
          assertThat(host.readLine()).isEqualTo("" + 5000 * run);
          host.killEnclave();
        }
      }
      holdsOnlyCiphertext();
      Files.write(store, older);
      assertThat(split(app).env("CLEAVE_TPM", chip + "/socket").run().out()).contains("older copy");
    }
  }

  @Test
  @Thorough
  void aTraceLeavesTheFolderAloneAndItsImageHasAllOfTheStore() throws IOException {
    Files.createDirectory(folder);
    App app =
        App.of(
                """
                import java.nio.file.*;
                @Trusted class Log {
                  static long add(String folder, int bytes) throws Exception {
                    return Files.size(Files.write(Path.of(folder, "log"), "x".repeat(bytes).getBytes(), StandardOpenOption.CREATE, StandardOpenOption.APPEND));
                  }
                }
                public class Main { public static void main(String[] a) throws Exception { System.out.println(Log.add(a[0], Integer.parseInt(a[1]))); } }
                """)
            .configured("[grants]\nprotected = ['%s']".formatted(folder));
    Command.cleave("trace", "app.jar", "--out", "app.trace", "--", folder, 2)
        .in(app.folder())
        .env("CLEAVE_STATE", state)
        .run()
        .succeeded();
    assertThat(folder).isEmptyDirectory();

    app.built("--trace", "app.trace", "--shred", "traced");
    assertThat(split(app, 3_000_000).run().succeeded().lines()).containsExactly("3000000");
    assertThat(split(app, 2).run().succeeded().lines()).containsExactly("3000002");
  }

  @Test
  void mistakesInTheSettingsAreNamed() {
    App.of(
            "@Trusted class A { static void a() {} } public class Main { public static void"
                + " main(String[] x) { A.a(); } }")
        .configured(
            """
            [grants]
            protected = ['/a', '/b', 'c']
            temp = ['/a/tmp']
            [protected]
            counter = '0x01000001'
            secret = 'a b'
            """)
        .build()
        .refused(
            "absolute path",
            "lies in the protected folder /a",
            "guards one protected folder",
            "ASCII letters");
  }
}
