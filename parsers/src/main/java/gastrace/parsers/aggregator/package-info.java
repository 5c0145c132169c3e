/** Float32 attribute arithmetic, and the effects, attributes and tags of each actor. */
@NullMarked
package gastrace.parsers.aggregator;

import org.jspecify.annotations.NullMarked;
