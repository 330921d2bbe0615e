package dev.cleave.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Who called what, as lines of JSON without any value. A service that cannot write it stops. */
public final class AuditLog {
  /** In place of a file: standard output. */
  public static final Path OUTPUT = Path.of("-");

  private static final int FORMAT = 1;
  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  private final Path file;

  private AuditLog(Path file) {
    this.file = file;
  }

  static AuditLog open(Path file, Users users) throws IOException {
    AuditLog log = new AuditLog(file);
    if (!file.equals(OUTPUT)) {
      users.requireOutOfReach(requireNonNull(file.getParent()));
      log.append("");
      users.requireOwn(file, false);
    }
    return log;
  }

  synchronized void write(String event, Map<String, ?> details) {
    Map<String, Object> line = new LinkedHashMap<>();
    line.put("format", FORMAT);
    line.put("time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
    line.put("event", event);
    line.putAll(new TreeMap<>(details));
    try {
      append(JSON.toJson(line) + "\n");
    } catch (IOException e) {
      System.err.println(
          "cleave: error: the audit log "
              + file
              + " cannot be written ("
              + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage())
              + "), so the service stops. Give this user room and the right to write there.");
      Runtime.getRuntime().halt(1);
    }
  }

  /** It opens the file each time, so that the file can be rotated. */
  private void append(String text) throws IOException {
    if (file.equals(OUTPUT)) {
      System.out.print(text);
      if (System.out.checkError()) {
        throw new IOException("standard output is closed");
      }
      return;
    }
    try (OutputStream out =
        Channels.newOutputStream(
            Files.newByteChannel(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                PosixFilePermissions.asFileAttribute(
                    PosixFilePermissions.fromString("rw-------"))))) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
