package programs.jdkexceptions;

import dev.cleave.Trusted;
import java.io.EOFException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.text.ParseException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.IllegalFormatConversionException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The JDK's exceptions keep the state that their accessors report. */
public final class Main {
  public static void main(String[] args) throws Exception {
    for (String kind : List.of("parse", "uri", "date", "file", "regex", "sql", "io", "format")) {
      try {
        System.out.println(Faults.provoke(kind));
      } catch (ParseException e) {
        show(e, e.getErrorOffset());
      } catch (URISyntaxException e) {
        show(e, e.getInput(), e.getReason(), e.getIndex());
      } catch (DateTimeParseException e) {
        show(e, e.getParsedString(), e.getErrorIndex());
      } catch (NoSuchFileException e) {
        show(e, e.getFile(), e.getOtherFile(), e.getReason());
      } catch (PatternSyntaxException e) {
        show(e, e.getPattern(), e.getDescription(), e.getIndex());
      } catch (SQLException e) {
        show(e, e.getSQLState(), e.getErrorCode(), e.getNextException().getSQLState());
      } catch (UncheckedIOException e) {
        show(e, e.getCause().getClass().getName(), e.getCause().getMessage());
      } catch (IllegalFormatConversionException e) {
        show(e, e.getConversion(), e.getArgumentClass().getName());
      }
    }
  }

  private static void show(Exception thrown, Object... state) {
    System.out.println(thrown.getClass().getName() + ": " + thrown.getMessage());
    System.out.println("  " + Arrays.toString(state));
  }
}

@Trusted
final class Faults {
  private Faults() {}

  @SuppressWarnings({"AlwaysThrows", "FormatString", "InvalidPatternSyntax"}) // Meant to fail.
  static Object provoke(String kind) throws Exception {
    return switch (kind) {
      case "parse" -> throw new ParseException("expected a digit", 7);
      case "uri" -> new URI("urn:a b");
      case "date" -> LocalDate.parse("2024-01-xx");
      case "file" -> throw new NoSuchFileException("a.txt", "b.txt", "moved away");
      case "regex" -> Pattern.compile("ab[z-a]");
      case "sql" -> {
        SQLException first = new SQLException("duplicate key", "23505", 1062);
        first.setNextException(new SQLException("rolled back", "40000"));
        throw first;
      }
      case "io" -> throw new UncheckedIOException("reading", new EOFException("after 3 bytes"));
      default -> String.format(Locale.ROOT, "%d", kind);
    };
  }
}
