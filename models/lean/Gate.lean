import Gate.FramingProofs
import Gate.ReadyProofs
