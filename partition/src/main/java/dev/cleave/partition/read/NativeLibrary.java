package dev.cleave.partition.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cleave.partition.config.Platform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A 64-bit little-endian ELF shared object, as far as its header and its strings tell. */
public final class NativeLibrary {
  private static final Pattern CLASS_NAME =
      Pattern.compile("(?<![\\w/$])L?((?:[a-z]\\w*+/)++[A-Z][\\w$]*+);?\\x00");
  private static final Pattern STRING = Pattern.compile("(?<![!-~])([!-~]++)\\x00");
  private static final Pattern IS_SYMBOL = Pattern.compile("(Java|JVM|JNU|JNI|JDK|NET)_\\w+");
  private static final Pattern SYMBOL = Pattern.compile("Java_\\w++");
  private static final Pattern GLIBC = Pattern.compile("GLIBC_2\\.(\\d{1,3})[.\\d]*\\x00");
  private static final int SECTION_DYNAMIC = 6;
  private static final int TAG_NEEDED = 1;

  private final byte[] bytes;
  private final String text;
  private @Nullable SortedSet<String> classNames;
  private @Nullable NavigableSet<String> symbols;

  /** Its strings, each reversed. */
  private @Nullable NavigableSet<String> backward;

  public NativeLibrary(byte[] bytes) {
    this.bytes = bytes;
    text = new String(bytes, ISO_8859_1);
  }

  public static NativeLibrary read(Path file) {
    try {
      return new NativeLibrary(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public byte[] bytes() {
    return bytes;
  }

  public boolean fits(Platform platform) {
    return text.startsWith("\177ELF\2\1")
        && bytes.length > 64
        && bytes[18] == (byte) platform.machine;
  }

  /** The minor number of the newest version of glibc 2 whose symbols it uses, or 0. */
  public int glibcMinor() {
    return GLIBC
        .matcher(text)
        .results()
        .mapToInt(version -> Integer.parseInt(version.group(1)))
        .max()
        .orElse(0);
  }

  /** The linker may keep a string as the tail of a longer one. */
  public boolean hasString(String string) {
    if (backward == null) {
      backward =
          STRING
              .matcher(text)
              .results()
              .filter(found -> !IS_SYMBOL.matcher(found.group(1)).matches())
              .map(found -> reversed(found.group(1)))
              .collect(Collectors.toCollection(TreeSet::new));
    }
    String next = backward.ceiling(reversed(string));
    return next != null && next.startsWith(reversed(string));
  }

  private static String reversed(String string) {
    return new StringBuilder(string).reverse().toString();
  }

  public boolean implementsClass(String className) {
    if (symbols == null) {
      symbols =
          SYMBOL
              .matcher(text)
              .results()
              .map(MatchResult::group)
              .collect(Collectors.toCollection(TreeSet::new));
    }
    String prefix =
        ("Java_" + className.replace("_", "_1").replace("$", "_00024").replace('/', '_') + "_");
    String next = symbols.ceiling(prefix);
    return next != null && next.startsWith(prefix);
  }

  /** The strings that look like internal class names. */
  public SortedSet<String> classNames() {
    if (classNames == null) {
      classNames =
          CLASS_NAME
              .matcher(text)
              .results()
              .map(name -> name.group(1))
              .collect(Collectors.toCollection(TreeSet::new));
    }
    return classNames;
  }

  /** The libraries that the dynamic loader must find for it. */
  public List<String> needs() {
    List<String> names = new ArrayList<>();
    ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    try {
      // The offsets are those of Elf64_Ehdr, Elf64_Shdr and Elf64_Dyn.
      IntUnaryOperator section = index -> (int) file.getLong(0x28) + index * file.getChar(0x3a);
      for (int i = 0; i < file.getChar(0x3c); i++) {
        int header = section.applyAsInt(i);
        if (file.getInt(header + 4) == SECTION_DYNAMIC) {
          int strings = (int) file.getLong(section.applyAsInt(file.getInt(header + 0x28)) + 0x18);
          for (int at = (int) file.getLong(header + 0x18); file.getLong(at) != 0; at += 16) {
            if (file.getLong(at) == TAG_NEEDED) {
              int name = strings + (int) file.getLong(at + 8);
              names.add(text.substring(name, text.indexOf(0, name)));
            }
          }
        }
      }
    } catch (IndexOutOfBoundsException damaged) {
      // The loader will say so, if it is ever loaded.
    }
    return names;
  }
}
