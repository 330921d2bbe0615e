package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;

/**
 * The tool in a JVM that stays, and runs one command after another. Two thirds of a build in a new
 * JVM go into loading, interpreting and compiling the tool, and the tests build hundreds of times.
 */
final class Resident {
  /** The one that ran last comes first, since it has compiled the most. */
  private static final Deque<Resident> IDLE = new ConcurrentLinkedDeque<>();

  private final Process process =
      Io.get(
          new ProcessBuilder(
                      Command.JDK_25.resolve("bin/java").toString(),
                      "-XX:+UseParallelGC",
                      "-XX:-UseAdaptiveSizePolicy",
                      "-XX:InitialRAMPercentage=25",
                      "-XX:NewRatio=1",
                      "-XX:+UseTransparentHugePages",
                      "-Xlog:disable",
                      "-XX:+DisplayVMOutputToStderr",
                      "--enable-native-access=ALL-UNNAMED",
                      "--add-opens=java.base/java.io=ALL-UNNAMED",
                      "--add-opens=java.base/sun.nio.fs=ALL-UNNAMED",
                      "-cp",
                      Command.TOOL + ":" + Command.ROOT.resolve("tests/e2e/target/test-classes"),
                      Loop.class.getName())
                  .redirectError(ProcessBuilder.Redirect.INHERIT)
              ::start);

  private Resident() {}

  /** Returns what {@code cleave} with these arguments does when it is started in the folder. */
  static Result run(Path folder, List<String> arguments, int timeoutSeconds) {
    Resident idle = IDLE.poll();
    Resident resident = idle != null ? idle : new Resident();
    CompletableFuture<Boolean> late =
        new CompletableFuture<Boolean>().completeOnTimeout(true, timeoutSeconds, TimeUnit.SECONDS);
    var _ = late.thenRun(resident.process::destroyForcibly);
    try {
      Result result = resident.ask(folder, arguments);
      if (late.cancel(false)) {
        IDLE.push(resident);
      }
      return result;
    } catch (IOException e) {
      resident.process.destroyForcibly();
      throw new AssertionError(
          "cleave " + arguments + (late.isDone() ? " took too long" : " ended its JVM"), e);
    }
  }

  private Result ask(Path folder, List<String> arguments) throws IOException {
    DataOutputStream request = new DataOutputStream(process.getOutputStream());
    request.writeInt(arguments.size());
    Loop.write(request, folder.toRealPath().toString());
    for (String argument : arguments) {
      Loop.write(request, argument);
    }
    request.flush();
    DataInputStream reply = new DataInputStream(process.getInputStream());
    return new Result(reply.readInt(), Loop.read(reply), Loop.read(reply));
  }

  /** The other end. It stops when the tests do, which closes its input. */
  static final class Loop {
    private Loop() {}

    public static void main(String[] unused) throws Throwable {
      DataInputStream requests = new DataInputStream(System.in);
      DataOutputStream replies = new DataOutputStream(System.out);
      System.setIn(InputStream.nullInputStream());
      while (true) {
        String[] arguments;
        try {
          arguments = new String[requests.readInt()];
        } catch (EOFException e) {
          return;
        }
        enter(read(requests));
        for (int i = 0; i < arguments.length; i++) {
          arguments[i] = read(requests);
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        PrintStream log = System.err;
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        try {
          replies.writeInt(Main.run(arguments));
        } finally {
          System.setErr(log);
        }
        write(replies, out.toString(UTF_8));
        write(replies, err.toString(UTF_8));
        replies.flush();
        collectBetweenBuilds();
      }
    }

    /** A build keeps most of what it allocates, so a collection in the middle would copy it all. */
    private static void collectBetweenBuilds() {
      Runtime jvm = Runtime.getRuntime();
      if (jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 4) {
        System.gc();
      }
    }

    /** Java cannot change its folder, and keeps the name of the first in three places. */
    private static void enter(String folder) throws Throwable {
      Linker linker = Linker.nativeLinker();
      MethodHandle chdir =
          linker.downcallHandle(
              linker.defaultLookup().findOrThrow("chdir"),
              FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.ADDRESS));
      try (Arena arena = Arena.ofConfined()) {
        if ((int) chdir.invokeExact(arena.allocateFrom(folder)) != 0) {
          throw new IOException("cannot enter " + folder);
        }
      }
      System.setProperty("user.dir", folder);
      field("sun.nio.fs.UnixFileSystem", "defaultDirectory")
          .set(FileSystems.getDefault(), folder.getBytes(UTF_8));
      field("java.io.UnixFileSystem", "userDir").set(field("java.io.File", "FS").get(null), folder);
    }

    private static Field field(String type, String name) throws ReflectiveOperationException {
      Field field = Class.forName(type).getDeclaredField(name);
      field.setAccessible(true);
      return field;
    }

    private static String read(DataInputStream in) throws IOException {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      return new String(bytes, UTF_8);
    }

    private static void write(DataOutputStream out, String text) throws IOException {
      byte[] bytes = text.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }
}
