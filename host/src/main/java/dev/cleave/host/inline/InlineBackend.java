package dev.cleave.host.inline;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.Backend;
import dev.cleave.host.Launch;
import dev.cleave.internal.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Runs the image's classes in this JVM, behind the same codec and channel as a real enclave. */
public final class InlineBackend implements Backend {
  /** Calls {@code Inside.start} of the image that the loader reads. */
  public static void startInside(
      ClassLoader loader,
      ByteBuffer region,
      InputStream doorbellIn,
      OutputStream doorbellOut,
      String schema,
      Consumer<String> onLoss)
      throws IOException {
    try {
      loader
          .loadClass("dev.cleave.boundary.inside.Inside")
          .getMethod(
              "start",
              ByteBuffer.class,
              InputStream.class,
              OutputStream.class,
              String.class,
              Consumer.class)
          .invoke(null, region, doorbellIn, doorbellOut, schema, onLoss);
    } catch (ReflectiveOperationException e) {
      throw new IOException("The image's runtime failed: " + e.getCause(), e);
    }
  }

  @Override
  public Running start(Launch launch, Check check) throws IOException {
    Settings.forbidInProduction("the inline back end");
    Path image = launch.image();
    check.await();
    System.err.println(
        "cleave: warning: insecure: the inline back end runs trusted code in this process and"
            + " protects nothing.");
    ByteBuffer region = Layout.privateRegion();
    Bell toEnclave = new Bell();
    Bell toHost = new Bell();
    AtomicReference<String> lastWords = new AtomicReference<>("");
    Consumer<String> onLoss =
        reason -> {
          lastWords.set(reason);
          toHost.close();
        };
    ClassLoader loader = new ImageLoader(image.resolve("classes.jar"));
    startInside(
        loader, region, toEnclave.listener(), toHost, Schema.readText(image.toFile()), onLoss);
    return new Running() {
      @Override
      public Transport transport() {
        return new Transport(region, toHost.listener(), toEnclave);
      }

      @Override
      public String stop(Throwable cause) {
        String reason = requireNonNull(lastWords.get());
        toEnclave.close();
        return "The enclave stopped: " + (reason.isEmpty() ? cause : reason) + ".";
      }
    };
  }
}
