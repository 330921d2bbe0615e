package dev.cleave.partition.diagnostic;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The input cannot be built. It is shown as its diagnostics, never as a stack trace. */
public class BuildFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> errors;

  public BuildFailure(Collection<Diagnostic> errors) {
    this(format(errors), errors);
  }

  private BuildFailure(String message, Collection<Diagnostic> errors) {
    super(message);
    this.errors = List.copyOf(errors);
  }

  public BuildFailure(String place, String cause, String fix) {
    this(List.of(new Diagnostic(place, cause, fix)));
  }

  private static String format(Collection<Diagnostic> errors) {
    StringJoiner text = new StringJoiner("\n");
    try (Digest digest = Digest.ofErrors(error -> text.add(error.format("error")))) {
      errors.forEach(digest);
    }
    return text.toString();
  }

  public List<Diagnostic> errors() {
    return errors;
  }

  /** With one more error, which is shown however many come before it. */
  public BuildFailure followedBy(Diagnostic last) {
    return new BuildFailure(
        getMessage() + "\n" + last.format("error"),
        Stream.concat(errors.stream(), Stream.of(last)).toList());
  }

  /** Says in words what the JDK often gives as a bare path. */
  public static String describe(IOException e) {
    return switch (e) {
      case AccessDeniedException denied -> "permission denied: " + denied.getFile();
      case NoSuchFileException missing -> "no such file: " + missing.getFile();
      case FileAlreadyExistsException there -> "a file is in the way: " + there.getFile();
      case EOFException _ -> "it ends too early";
      default -> String.valueOf(e.getMessage());
    };
  }
}
