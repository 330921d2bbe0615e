package app;

import dev.cleave.EnclaveException;
import dev.cleave.Trusted;
import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.lib.join.TupleWritable;

/** Tuples cross as objects. On the wire, each names the classes of its elements. */
public class Tuples {
  @Trusted
  static class Joiner {
    static Text describe(TupleWritable tuple) {
      return new Text(tuple + " has " + tuple.size());
    }
  }

  static void run() throws IOException {
    Writable[] expected = {new Text("alice"), new LongWritable(3)};
    System.out.println(Joiner.describe(read("org.apache.hadoop.io.LongWritable", expected)));
    // The same eight bytes, as a class that the program never makes.
    TupleWritable other = read(String.join(".", "org.apache.hadoop.io", "DoubleWritable"), expected);
    try {
      System.out.println("accepted " + Joiner.describe(other));
    } catch (EnclaveException e) {
      System.out.println("refused: " + e.getMessage());
    }
  }

  static TupleWritable read(String second, Writable[] values) throws IOException {
    DataOutputBuffer out = new DataOutputBuffer();
    WritableUtils.writeVInt(out, 2);
    WritableUtils.writeVLong(out, 0b11);
    Text.writeString(out, values[0].getClass().getName());
    Text.writeString(out, second);
    values[0].write(out);
    values[1].write(out);
    DataInputBuffer in = new DataInputBuffer();
    in.reset(out.getData(), out.getLength());
    TupleWritable tuple = new TupleWritable();
    tuple.readFields(in);
    return tuple;
  }
}
