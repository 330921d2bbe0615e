/** Shows the host's JMX beans as Micrometer meters. */
@NullMarked
package dev.cleave.micrometer;

import org.jspecify.annotations.NullMarked;
