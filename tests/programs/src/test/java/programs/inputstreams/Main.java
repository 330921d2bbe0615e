package programs.inputstreams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.util.Arrays;

/** A read across the wall fills just the part of the buffer asked for, and takes no more input. */
public final class Main {
  public static void main(String[] args) throws IOException {
    Library library = new Library();
    InputStream bytes = new ByteArrayInputStream("abcdefghijklm".getBytes(UTF_8));
    library.readBytes(bytes);
    System.out.println("left " + new String(bytes.readAllBytes(), UTF_8));
    Reader chars = new StringReader("0123456789");
    library.readChars(chars);
    try {
      System.out.println(chars.read());
    } catch (IOException e) {
      System.out.println("reader was closed");
    }

    try (InputStream in = library.open(100_000)) {
      byte[] buffer = {-1, -1, -1, -1, -1};
      System.out.println(in.read() + " " + in.skip(9) + " " + in.available());
      System.out.println(in.read(buffer, 1, 3) + " " + Arrays.toString(buffer));
      System.out.println(Arrays.hashCode(in.readAllBytes()) + " " + in.read());
    }
    try (BufferedReader lines =
        new BufferedReader(
            library.decode(new ByteArrayInputStream("one\nzw\u00f6lf".getBytes(UTF_8))))) {
      System.out.println(lines.lines().map(String::length).toList());
    }
  }
}

@Trusted
final class Library {
  void readBytes(InputStream in) throws IOException {
    byte[] buffer = "........".getBytes(UTF_8);
    for (int offset = 4; offset >= 0; offset -= 2) {
      System.out.println(in.read(buffer, offset, 3) + " " + new String(buffer, UTF_8));
    }
    System.out.println(in.markSupported() + " " + in.available());
    in.mark(2);
    System.out.println((char) in.read());
    in.reset();
  }

  void readChars(Reader in) throws IOException {
    try (in) {
      char[] buffer = "........".toCharArray();
      int count;
      do {
        count = in.read(buffer, 2, 4);
        System.out.println(count + " " + new String(buffer));
      } while (count >= 0);
    }
  }

  InputStream open(int size) {
    byte[] content = new byte[size];
    for (int i = 0; i < size; i++) {
      content[i] = (byte) i;
    }
    return new ByteArrayInputStream(content) {
      @Override
      public void close() {
        System.out.println("closed with " + available() + " left");
      }
    };
  }

  Reader decode(InputStream in) {
    return new InputStreamReader(in, UTF_8);
  }
}
