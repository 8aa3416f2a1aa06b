"""A report as a row of still frames, which `playback.js` sets in motion.

`moments` cuts the battle into steps, `field` places the figures, `captions` and `examples` put
words under them, and `reasons` says why it went as it did.
"""

from battles.display.playback.frames import Playback

__all__ = ["Playback"]
