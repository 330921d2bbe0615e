package dev.cleave.hadoop.host;

import dev.cleave.hadoop.HadoopShield;
import dev.cleave.shield.internal.job.Pairs;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** What Hadoop runs as the reducer: one call into the enclave. */
public final class ShieldReducer
    extends Reducer<BytesWritable, BytesWritable, BytesWritable, BytesWritable> {
  @Override
  public void run(Context context) throws IOException {
    byte[] job = JobFile.get(context.getConfiguration());
    Pairs block = new Pairs();
    Carrier.run(
        () -> {
          while (!block.isFull() && context.nextKeyValue()) {
            block.add(context.getCurrentKey().copyBytes(), context.getCurrentValue().copyBytes());
          }
          return block.take();
        },
        context,
        false,
        (input, output) -> HadoopShield.reduce(job, input, output));
  }
}
