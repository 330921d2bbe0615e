package dev.cleave.benchmarks.peer;

import io.grpc.CallOptions;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollServerDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.unix.DomainSocketAddress;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * gRPC on a Unix socket at its quickest: raw bytes for messages, and no executor on either side.
 */
@State(Scope.Benchmark)
public class GrpcPeer {
  private static final MethodDescriptor<byte[], byte[]> ADD =
      MethodDescriptor.newBuilder(new Raw(), new Raw())
          .setType(MethodDescriptor.MethodType.UNARY)
          .setFullMethodName("Subject/add")
          .build();

  private static final class Raw implements MethodDescriptor.Marshaller<byte[]> {
    @Override
    public InputStream stream(byte[] value) {
      return new ByteArrayInputStream(value);
    }

    @Override
    public byte[] parse(InputStream stream) {
      try {
        return stream.readNBytes(stream.available());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private Server server;
  private ManagedChannel channel;

  @Setup
  public void start() throws IOException {
    server = Server.start(GrpcPeer.class);
    channel =
        Grpc.newChannelBuilder("unix://" + server.file(), InsecureChannelCredentials.create())
            .overrideAuthority("localhost")
            .directExecutor()
            .disableRetry()
            .build();
  }

  public int add(int a, int b) {
    byte[] request = ByteBuffer.allocate(8).putInt(a).putInt(b).array();
    return ByteBuffer.wrap(
            ClientCalls.blockingUnaryCall(channel, ADD, CallOptions.DEFAULT, request))
        .getInt();
  }

  @TearDown
  public void stop() throws IOException, InterruptedException {
    channel.shutdownNow().awaitTermination(5, TimeUnit.SECONDS);
    server.stop();
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    ServerServiceDefinition service =
        ServerServiceDefinition.builder("Subject")
            .addMethod(
                ADD,
                ServerCalls.asyncUnaryCall(
                    (request, reply) -> {
                      ByteBuffer in = ByteBuffer.wrap(request);
                      reply.onNext(
                          ByteBuffer.allocate(4).putInt(in.getInt() + in.getInt()).array());
                      reply.onCompleted();
                    }))
            .build();
    EventLoopGroup loop = new EpollEventLoopGroup(1);
    var grpc =
        NettyServerBuilder.forAddress(new DomainSocketAddress(args[0]))
            .channelType(EpollServerDomainSocketChannel.class)
            .bossEventLoopGroup(loop)
            .workerEventLoopGroup(loop)
            .directExecutor()
            .addService(service)
            .build()
            .start();
    Server.ready();
    grpc.awaitTermination();
  }
}
