package dev.cleave.hadoop.host;

import dev.cleave.hadoop.HadoopShield;
import dev.cleave.shield.internal.format.Gcm;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** What Hadoop runs as the mapper: one call into the enclave. */
public final class ShieldMapper extends Mapper<NullWritable, byte[], BytesWritable, BytesWritable> {
  @Override
  public void run(Context context) throws IOException {
    byte[] job = JobFile.get(context.getConfiguration());
    int partitions = context.getNumReduceTasks();
    Carrier.run(
        () -> context.nextKeyValue() ? context.getCurrentValue() : Gcm.NOTHING,
        context,
        partitions > 0,
        (input, output) -> HadoopShield.map(job, partitions, input, output));
  }
}
