/* Codes a sweep with noise in opus's three modes, loses some packets, and prints a checksum. */

#include <math.h>
#include <opus.h>
#include <stdio.h>

enum { rate = 48000, frame = 960, frames = 25 };

static unsigned checksum(unsigned sum, const void *bytes, int count) {
  for (int i = 0; i < count; i++)
    sum = sum * 31 + ((const unsigned char *)bytes)[i];
  return sum;
}

int main(void) {
  const int bitrates[] = {9000, 16000, 32000, 96000};
  unsigned sum = 0, noise = 1;
  for (int run = 0; run < 8; run++) {
    const int channels = 1 + run % 2, use = run < 6 ? OPUS_APPLICATION_VOIP : OPUS_APPLICATION_AUDIO;
    OpusEncoder *encoder = opus_encoder_create(rate, channels, use, NULL);
    OpusDecoder *decoder = opus_decoder_create(rate, channels, NULL);
    opus_encoder_ctl(encoder, OPUS_SET_BITRATE(channels * bitrates[run / 2]));
    for (int at = 0; at < frames; at++) {
      short sound[2 * frame];
      unsigned char packet[1500];
      for (int i = 0; i < channels * frame; i++) {
        const double time = (at * frame + i / channels) / (double)rate;
        noise = noise * 1664525 + 1013904223;
        sound[i] = (short)(6000 * sin((900 + 100 * (i % channels) + 4000 * time) * time) +
                           (at % 7) * (int)(noise >> 24));
      }
      const int size = opus_encode(encoder, sound, frame, packet, sizeof packet);
      const int count = opus_decode(decoder, at % 9 == 8 ? NULL : packet, size, sound, frame, 0);
      sum = checksum(checksum(sum, packet, size), sound, 2 * channels * count);
    }
  }
  printf("%u\n", sum);
}
