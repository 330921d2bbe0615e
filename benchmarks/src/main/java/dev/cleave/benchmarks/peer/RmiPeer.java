package dev.cleave.benchmarks.peer;

import dev.cleave.benchmarks.subject.Order;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;
import java.util.List;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Java RMI over the loopback interface. */
@State(Scope.Benchmark)
public class RmiPeer {
  /** The subject's methods, as RMI wants them. */
  public interface Api extends Remote {
    int add(int a, int b) throws RemoteException;

    Order echo(Order order) throws RemoteException;

    List<Order> echoAll(List<Order> orders) throws RemoteException;
  }

  private static final class Served implements Api {
    @Override
    public int add(int a, int b) {
      return a + b;
    }

    @Override
    public Order echo(Order order) {
      return order;
    }

    @Override
    public List<Order> echoAll(List<Order> orders) {
      return orders;
    }
  }

  private static final Api SERVED = new Served();

  private Server server;
  private Api stub;

  @Setup
  public void start() throws IOException, ClassNotFoundException {
    server = Server.start(RmiPeer.class);
    try (var in = new ObjectInputStream(Files.newInputStream(server.file()))) {
      stub = (Api) in.readObject();
    }
  }

  public Api stub() {
    return stub;
  }

  @TearDown
  public void stop() throws IOException, InterruptedException {
    server.stop();
  }

  public static void main(String[] args) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    System.setProperty("java.rmi.server.hostname", loopback.getHostAddress());
    Remote stub =
        UnicastRemoteObject.exportObject(
            SERVED, 0, null, port -> new ServerSocket(port, 0, loopback));
    try (var out = new ObjectOutputStream(Files.newOutputStream(Path.of(args[0])))) {
      out.writeObject(stub);
    }
    Server.ready();
  }
}
