package dev.cleave.micrometer;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Spring Boot binds each {@code MeterBinder} bean to its registries. */
@AutoConfiguration
@ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
public class CleaveMetricsAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean
  public CleaveMetrics cleaveMetrics() {
    return new CleaveMetrics();
  }
}
