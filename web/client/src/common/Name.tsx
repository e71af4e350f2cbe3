/** A nickname is hostile text: it may be markup, right-to-left, very wide or very tall. */
export function Name({ of }: { of: { nickname: string } | undefined }) {
  return <bdi class="name">{of?.nickname}</bdi>;
}
