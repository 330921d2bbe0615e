/** GraphChi's own PageRank in an enclave, with the engine and its shards outside. */
@NullMarked
package com.example.ranks;

import org.jspecify.annotations.NullMarked;
