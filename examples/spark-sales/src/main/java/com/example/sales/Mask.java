package com.example.sales;

import static org.apache.spark.sql.functions.base64;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.unbase64;

import dev.cleave.spark.ShieldedUdf;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** {@code sql|batched INPUT OUTPUT}: masks the card of each sale, which is encrypted in Base64. */
public final class Mask {
  private Mask() {}

  public static void main(String[] args) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            // Otherwise base64 breaks its lines.
            .config("spark.sql.chunkBase64String.enabled", false)
            .getOrCreate()) {
      Dataset<Row> sales =
          spark
              .read()
              .option("sep", "\t")
              .schema("id long, customer string, card string, cents long")
              .csv(args[1]);
      ShieldedUdf mask = new ShieldedUdf("com.example.sales.Cards#mask");
      Dataset<Row> masked;
      if (args[0].equals("sql")) {
        mask.register(spark, "mask_card");
        sales.createOrReplaceTempView("sales");
        masked = spark.sql("SELECT id, base64(mask_card(unbase64(card))) FROM sales");
      } else {
        masked =
            mask.addColumn(sales, "masked", unbase64(col("card")))
                .select(col("id"), base64(col("masked")));
      }
      masked.write().option("sep", "\t").csv(args[2]);
    }
  }
}
