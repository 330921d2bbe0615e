package dev.cleave.partition.report;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/** Reads and writes the reports. */
public final class Json {
  private Json() {}

  public static String compact(Object value) {
    return new GsonBuilder().disableHtmlEscaping().create().toJson(value);
  }

  public static String pretty(Object value) {
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(value)
        + "\n";
  }

  /** {@code whole} says whether what was read can be used. It may throw where a part is missing. */
  public static <T> T read(Path file, Class<T> type, Predicate<T> whole) {
    String fix = "Name a folder that this version's cleave build --out wrote.";
    try (Reader in = Files.newBufferedReader(file)) {
      T value = new Gson().fromJson(in, type);
      if (whole.test(value)) {
        return value;
      }
    } catch (IOException e) {
      throw new BuildFailure(
          file.toString(), "this cannot be read (" + BuildFailure.describe(e) + ")", fix);
    } catch (RuntimeException e) {
      // Reported below.
    }
    throw new BuildFailure(
        file.toString(), "this is damaged, or from another version of Cleave", fix);
  }
}
