package dev.cleave.boundary.channel;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * What a back end provides to join the two sides.
 *
 * @param region the shared memory, {@link Layout#REGION_BYTES} long and zero at first
 * @param doorbellIn gives a byte when the peer has written to the ring, and ends when the peer
 *     dies. Several threads read it at once, and an interrupt must not close it.
 * @param doorbellOut takes a byte to wake the peer
 */
public record Transport(ByteBuffer region, InputStream doorbellIn, OutputStream doorbellOut) {}
