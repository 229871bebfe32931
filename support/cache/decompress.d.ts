declare module '@xhmikosr/decompress' {
  export default function decompress(archive: string, folder: string): Promise<unknown[]>;
}
