package dev.cleave.benchmarks;

import dev.cleave.benchmarks.peer.GrpcPeer;
import dev.cleave.benchmarks.peer.RmiPeer;
import dev.cleave.benchmarks.peer.SpinPeer;
import java.rmi.RemoteException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The smallest call. */
@State(Scope.Thread)
public class Add {
  int a = 20;
  int b = 22;

  @Benchmark
  public int cleave(Split split) {
    return split.subject.add(a, b);
  }

  @Benchmark
  public int rmi(RmiPeer peer) throws RemoteException {
    return peer.stub().add(a, b);
  }

  @Benchmark
  public int grpc(GrpcPeer peer) {
    return peer.add(a, b);
  }

  @Benchmark
  public int spin(SpinPeer peer) {
    return peer.add(a, b);
  }
}
