package libraries.zstd;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdOutputStream;
import dev.cleave.Trusted;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A compression codec brings its own native library. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run("abc".repeat(1000).getBytes(UTF_8)));
  }
}

@Trusted
final class Inside {
  static String run(byte[] plain) throws IOException {
    byte[] packed = Zstd.compress(plain);
    ByteArrayOutputStream streamed = new ByteArrayOutputStream();
    try (OutputStream out = new ZstdOutputStream(streamed)) {
      out.write(plain);
    }
    String sizes =
        packed.length
            + " "
            + streamed.size()
            + " "
            + Arrays.equals(plain, Zstd.decompress(packed, plain.length));
    try {
      return sizes + Zstd.decompress(plain, 10).length;
    } catch (ZstdException e) {
      return sizes + " " + e.getMessage();
    }
  }
}
