package dev.cleave.spark;

import dev.cleave.shield.RecordShield;
import dev.cleave.spark.host.RowBatches;
import java.util.Arrays;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Runs a method that {@link RecordShield} is attached to on a binary column of encrypted records.
 * The results are encrypted records too, and a null cell stays null.
 */
public final class ShieldedUdf {
  private final String method;

  /** Takes {@code Class#method}. */
  public ShieldedUdf(String method) {
    this.method = method;
  }

  /** Makes it a function of SQL. Spark calls those a row at a time, and so each row crosses. */
  public void register(SparkSession spark, String name) {
    spark.udf().register(name, new EachRow(method), DataTypes.BinaryType);
  }

  /** Adds a column of its results. Rows cross in batches. */
  public Dataset<Row> addColumn(Dataset<Row> rows, String name, Column records) {
    if (Arrays.stream(rows.columns()).anyMatch(name::equalsIgnoreCase)) {
      throw new IllegalArgumentException("There is a column " + name + ". Pick another name.");
    }
    Dataset<Row> wider = rows.withColumn(name, records);
    if (!wider.schema().apply(name).dataType().equals(DataTypes.BinaryType)) {
      throw new IllegalArgumentException(
          "The column " + records + " is not binary. If it holds Base64, apply unbase64 to it.");
    }
    String wrapped = method;
    return wider.mapPartitions(
        (MapPartitionsFunction<Row, Row>) input -> new RowBatches(wrapped, input),
        Encoders.row(wider.schema()));
  }

  /** Spark gives each task a copy, so each has a shield of its own. */
  private static final class EachRow implements UDF1<byte @Nullable [], byte @Nullable []> {
    private static final long serialVersionUID = 1L;

    private final String method;
    private transient @Nullable RecordShield shield;

    EachRow(String method) {
      this.method = method;
    }

    @Override
    public byte @Nullable [] call(byte @Nullable [] record) {
      if (record == null) {
        return null;
      } else if (shield == null) {
        shield = new RecordShield(method);
      }
      return shield.apply(record);
    }
  }
}
