package dev.cleave.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Owner;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.host.inline.Bell;
import dev.cleave.host.inline.InlineBackend;
import dev.cleave.hostile.app.Gadget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A host that sends whatever it is given to an enclave of its own in this JVM. */
final class RawHost implements AutoCloseable {
  static final int RELEASE = -2;
  static final int COLLECT = -3;
  static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Sees the image alone, as in the inline back end. It serves one host at a time. */
  private static final ClassLoader ENCLAVE = Image.loader(ClassLoader.getPlatformClassLoader());

  final ByteBuffer region = newRegion();
  final Channel channel;

  /** Messages that came by ring. */
  final BlockingQueue<Message> inbox = new LinkedBlockingQueue<>();

  /** Why the enclave closed the channel. */
  final CompletableFuture<Throwable> loss = new CompletableFuture<>();

  private final Bell toEnclave = new Bell();
  private final Bell toHost = new Bell();

  private RawHost() {
    channel =
        new Channel(
            Side.HOST,
            new Transport(region, toHost.listener(), toEnclave),
            Image.MESSAGE_BYTES * 2);
    Thread.ofPlatform().daemon().start(this::listen);
  }

  static ByteBuffer newRegion() {
    return ByteBuffer.allocateDirect(Layout.REGION_BYTES + 8)
        .alignedSlice(8)
        .slice(0, Layout.REGION_BYTES)
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Starts the image as the inline back end does. */
  static RawHost ofImage() throws IOException {
    RawHost host = new RawHost();
    Consumer<String> onLoss = reason -> host.loss.complete(new Exception(reason));
    InlineBackend.startInside(
        ENCLAVE,
        host.region,
        host.toEnclave.listener(),
        host.toHost,
        Image.SCHEMA.format(),
        onLoss);
    return host;
  }

  /**
   * Serves the image's dispatchers with a fixed number of spinning workers, so that the load on the
   * machine does not decide whether lanes are used. This enclave cannot call out.
   */
  static RawHost withSpinners(int spinners) {
    RawHost host = new RawHost();
    Owner owner =
        new Owner() {
          @Override
          public void serve(Service service, Call call) {
            call.accept();
          }

          @Override
          public String onLoss(Throwable cause) {
            host.loss.complete(cause);
            return "closed";
          }
        };
    Transport transport = new Transport(host.region, host.toEnclave.listener(), host.toHost);
    new Endpoint(Side.ENCLAVE, transport, Image.SCHEMA, Image.SHARED, owner, () -> spinners)
        .start();
    return host;
  }

  /** How many gadgets the enclaves of {@link #ofImage} have built. */
  static int gadgetsBuilt() throws ReflectiveOperationException {
    Object built = ENCLAVE.loadClass(Gadget.class.getName()).getField("BUILT").get(null);
    return ((AtomicInteger) built).get();
  }

  private void listen() {
    try {
      while (true) {
        Message message = channel.receive();
        if (isCallOf(RELEASE, message)) {
          answer(message, new Body(Message.RETURN, RELEASE));
        } else {
          inbox.add(message);
        }
      }
    } catch (IOException e) {
      channel.close();
    }
  }

  static boolean isCallOf(int entry, Message message) {
    return message.kind() == Message.CALL && message.entry() == entry;
  }

  void send(Body body, int strand) throws IOException {
    body.message.address(0, strand, 0, 0);
    channel.send(body.message);
  }

  /** Sends a message to the thread that made a call out. */
  void answer(Message callOut, Body body) throws IOException {
    body.message.address(callOut.from(), Math.max(1, callOut.to()), 0, 0);
    channel.send(body.message);
  }

  Message next() throws InterruptedException {
    Message message = inbox.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    assertThat(message).as("a message from the enclave; loss: %s", loss).isNotNull();
    return message;
  }

  /** Returns the reply or the first call out. Asked to collect garbage, it frees nothing. */
  Message call(Body body) throws IOException, InterruptedException {
    send(body, 1);
    Message message = next();
    for (; isCallOf(COLLECT, message); message = next()) {
      answer(message, new Body(Message.RETURN, COLLECT));
    }
    return message;
  }

  Throwable awaitLoss() throws Exception {
    return loss.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    channel.close();
    toEnclave.close();
    toHost.close();
  }
}
